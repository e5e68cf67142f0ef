#include "jobs/measure_sheet.h"

#include "codec/frame_mark.h"
#include "ui/canvas.h"
#include "ui/theme.h"

#include <string.h>

// In pixels.
enum {
    ZOOM = 2,
    CROP_WIDTH = 240,
    CROP_HEIGHT = 200,
    CROP_TOP = 8, // rows of the frame above the crop
    COLUMNS = 5,
    MARGIN = 24,
    GAP = 12,
    HEADER = 80,
    CAPTION = 34,
    CARD_HEIGHT = 380,
    SHEET_WIDTH = 2 * MARGIN + COLUMNS * (CROP_WIDTH + GAP) - GAP,
};

static const Color PAPER = {13, 14, 18, 255};
// Warm without mips, green with them, and blue for anisotropy.
static const Color SERIES[MEASURE_MOST_SCORES] = {
    {240, 98, 98, 255},   {244, 143, 177, 255}, {205, 210, 100, 255},
    {129, 212, 130, 255}, {64, 196, 176, 255},  {150, 214, 250, 255},
    {104, 174, 246, 255}, {130, 140, 250, 255}, {186, 140, 250, 255}};

typedef struct Axis {
    double step, end;
} Axis;

typedef struct Sheet {
    Overlay *overlay;
    const Measurement *measurement;
    Axis blur, shimmer;
} Sheet;

static void G_GNUC_PRINTF(5, 6)
    print(const Sheet *sheet, float x, float y, TextStyle style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    overlay_text(sheet->overlay, x, y, style, text);
}

static void add_disc(const Sheet *sheet, float x, float y, float radius, Color color) {
    overlay_box(sheet->overlay, (Box){x - radius, y - radius, 2 * radius, 2 * radius}, radius,
                color);
}

static TextStyle name_style(const Sheet *sheet, uint32_t index) {
    return theme_text(index == sheet->measurement->recommended ? THEME_ACCENT : THEME_TEXT,
                      ALIGN_LEFT, 0);
}

// From 0 past `most`, in a few round steps.
static Axis axis_for(double most) {
    const double span = fmax(1.05 * most, 1);
    const double decade = pow(10, floor(log10(span / 6)));
    const double rough = span / 6 / decade;
    const double step = decade * (rough <= 2 ? 2 : (rough <= 5 ? 5 : 10));
    return (Axis){step, step * ceil(span / step)};
}

// The settings in their order, then the reference.
static Box crop_box(uint32_t index) {
    const uint32_t row = index / COLUMNS;
    return (Box){(float)(MARGIN + index % COLUMNS * (CROP_WIDTH + GAP)),
                 (float)(HEADER + row * (CROP_HEIGHT + CAPTION)), CROP_WIDTH, CROP_HEIGHT};
}

static void add_header(const Sheet *sheet) {
    const Measurement *measurement = sheet->measurement;
    const float right = SHEET_WIDTH - MARGIN;
    const float room = 0.45F * SHEET_WIDTH;
    g_autofree char *name = g_path_get_basename(measurement->name);
    print(sheet, MARGIN, 32, (TextStyle){20, THEME_TEXT, ALIGN_LEFT, room}, "%s", name);
    print(sheet, MARGIN, 57, theme_text(THEME_DIM, ALIGN_LEFT, room), "%u × %u, drawn by %s",
          measurement->width, measurement->height, measurement->renderer);
    print(sheet, right, 32, (TextStyle){20, THEME_ACCENT, ALIGN_RIGHT, 0}, "Use %s",
          measurement->scores[measurement->recommended].name);
    print(sheet, right, 57, theme_text(THEME_DIM, ALIGN_RIGHT, 0),
          "The far part of one frame, enlarged %d times", ZOOM);
}

static void add_captions(const Sheet *sheet) {
    const Measurement *measurement = sheet->measurement;
    for (uint32_t i = 0; i <= measurement->count; i++) {
        const Box box = crop_box(i);
        const float y = box.y + box.height + 15;
        if (i == measurement->count) {
            print(sheet, box.x, y, name_style(sheet, i), "supersampled reference");
            continue;
        }
        if (i == measurement->recommended) {
            overlay_box(sheet->overlay, (Box){box.x - 3, box.y - 3, box.width + 6, box.height + 6},
                        3, THEME_ACCENT);
        }
        add_disc(sheet, box.x + 5, y, 5, SERIES[i]);
        print(sheet, box.x + 17, y, name_style(sheet, i), "%s", measurement->scores[i].name);
    }
}

static void add_grid(const Sheet *sheet, Box area) {
    const float bottom = area.y + area.height;
    for (uint32_t i = 0; i <= (uint32_t)lround(sheet->blur.end / sheet->blur.step); i++) {
        const double value = i * sheet->blur.step;
        const float x = roundf(area.x + area.width * (float)(value / sheet->blur.end));
        overlay_box(sheet->overlay, (Box){x, area.y, 1, area.height}, 0,
                    i ? THEME_RAISED : THEME_FAINT);
        print(sheet, x, bottom + 13, theme_text(THEME_DIM, ALIGN_CENTER, 0), "%g", value);
    }
    for (uint32_t i = 0; i <= (uint32_t)lround(sheet->shimmer.end / sheet->shimmer.step); i++) {
        const double value = i * sheet->shimmer.step;
        const float y = roundf(bottom - area.height * (float)(value / sheet->shimmer.end));
        overlay_box(sheet->overlay, (Box){area.x, y, area.width, 1}, 0,
                    i ? THEME_RAISED : THEME_FAINT);
        print(sheet, area.x - 8, y, theme_text(THEME_DIM, ALIGN_RIGHT, 0), "%g", value);
    }
}

typedef struct Point {
    float x, y, label_y;
    uint32_t index;
} Point;

static int compare_heights(const void *a, const void *b) {
    const Point *first = a;
    const Point *second = b;
    const int order = (first->y > second->y) - (first->y < second->y);
    return order ? order : (int)first->index - (int)second->index;
}

// Settings often score alike, so the labels stand in a column, each as near its point as may be.
static void spread_labels(Point *points, uint32_t count, Box area) {
    qsort(points, count, sizeof *points, compare_heights);
    for (uint32_t i = 0; i < count; i++) {
        points[i].label_y = fmaxf(points[i].y, i ? points[i - 1].label_y + THEME_LINE : area.y);
    }
    float lowest = area.y + area.height;
    for (uint32_t i = count; i-- > 0;) {
        points[i].label_y = fminf(points[i].label_y, lowest);
        lowest = points[i].label_y - THEME_LINE;
    }
}

static void add_point(const Sheet *sheet, const Point *point) {
    add_disc(sheet, point->x, point->y, 8, THEME_CARD);
    add_disc(sheet, point->x, point->y, 6, SERIES[point->index]);
}

static void add_plot(const Sheet *sheet, Box card) {
    const Measurement *measurement = sheet->measurement;
    const Box area = {card.x + 52, card.y + 48, card.width - 220, card.height - 100};
    const float right = area.x + area.width;
    overlay_box(sheet->overlay, card, THEME_RADIUS, THEME_CARD);
    print(sheet, card.x + 16, card.y + 24, theme_text(THEME_TEXT, ALIGN_LEFT, 0),
          "↑ shimmer: the error's change from frame to frame");
    print(sheet, right, card.y + card.height - 18, theme_text(THEME_TEXT, ALIGN_RIGHT, 0),
          "blur: the error against the reference →");
    add_grid(sheet, area);

    Point points[MEASURE_MOST_SCORES] = {0};
    for (uint32_t i = 0; i < measurement->count; i++) {
        const Score *score = &measurement->scores[i];
        points[i] =
            (Point){.x = area.x + area.width * (float)(score->blur / sheet->blur.end),
                    .y = area.y + area.height * (float)(1 - score->shimmer / sheet->shimmer.end),
                    .index = i};
    }
    const Point recommended = points[measurement->recommended];
    spread_labels(points, measurement->count, area);
    for (const Point *point = points; point < points + measurement->count; point++) {
        Color faint = SERIES[point->index];
        faint.a = 50;
        overlay_line(sheet->overlay, point->x, point->y, right + 22, point->label_y, 1, faint);
        add_disc(sheet, right + 26, point->label_y, 4, SERIES[point->index]);
        print(sheet, right + 37, point->label_y, name_style(sheet, point->index), "%s",
              measurement->scores[point->index].name);
    }
    for (const Point *point = points; point < points + measurement->count; point++) {
        add_point(sheet, point);
    }
    add_disc(sheet, recommended.x, recommended.y, 10, THEME_ACCENT);
    add_point(sheet, &recommended);
}

static void add_bar(const Sheet *sheet, float x, float y, double value, Axis axis, Color color) {
    const float length = 104;
    print(sheet, x + 38, y, theme_text(THEME_TEXT, ALIGN_RIGHT, 0), "%.1f", value);
    overlay_box(sheet->overlay, (Box){x + 46, y - 4, length, 8}, 2, THEME_RAISED);
    overlay_box(sheet->overlay, (Box){x + 46, y - 4, length * (float)(value / axis.end), 8}, 2,
                color);
}

static void add_table(const Sheet *sheet, Box card) {
    const float blur = card.x + 156;
    const float shimmer = blur + 166;
    const TextStyle heading = theme_text(THEME_TEXT, ALIGN_LEFT, 0);
    overlay_box(sheet->overlay, card, THEME_RADIUS, THEME_CARD);
    print(sheet, blur + 46, card.y + 24, heading, "blur");
    print(sheet, shimmer + 46, card.y + 24, heading, "shimmer");
    for (uint32_t i = 0; i < sheet->measurement->count; i++) {
        const Score *score = &sheet->measurement->scores[i];
        const float y = card.y + 58 + 33 * (float)i;
        print(sheet, card.x + 16, y, name_style(sheet, i), "%s", score->name);
        add_bar(sheet, blur, y, score->blur, sheet->blur, SERIES[i]);
        add_bar(sheet, shimmer, y, score->shimmer, sheet->shimmer, SERIES[i]);
    }
    print(sheet, card.x + 16, card.y + card.height - 18, theme_text(THEME_DIM, ALIGN_LEFT, 0),
          "Root mean squares, in sRGB steps of 255. Less is better.");
}

// Pixel for pixel: drawing the crop as a texture would filter what is being judged.
static void paste_crop(const Image *still, Box box, const Image *page) {
    const size_t left = (MEASURE_WIDTH - CROP_WIDTH / ZOOM) / 2;
    for (size_t y = 0; y < CROP_HEIGHT; y++) {
        const uint8_t *source = still->data[0] + 3 * ((CROP_TOP + y / ZOOM) * still->width + left);
        uint8_t *target = page->data[0] + 3 * (((size_t)box.y + y) * page->width + (size_t)box.x);
        for (size_t x = 0; x < CROP_WIDTH; x++) {
            memcpy(target + 3 * x, source + 3 * (x / ZOOM), 3);
        }
    }
}

bool measure_write_sheet(const char *path, const Measurement *measurement, Programs *programs,
                         Error *error) {
    const float cards_top = crop_box(measurement->count).y + CROP_HEIGHT + CAPTION + GAP;
    const uint32_t height = (uint32_t)cards_top + CARD_HEIGHT + MARGIN;
    g_auto(Canvas) canvas = {.programs = programs, .scale = 1};
    if (!canvas_resize(&canvas, (TargetDesc){.width = SHEET_WIDTH, .height = height}, error) ||
        !canvas_overlay(&canvas, error)) {
        return false;
    }
    double most_blur = 0;
    double most_shimmer = 0;
    for (uint32_t i = 0; i < measurement->count; i++) {
        most_blur = fmax(most_blur, measurement->scores[i].blur);
        most_shimmer = fmax(most_shimmer, measurement->scores[i].shimmer);
    }
    const Sheet sheet = {canvas.overlay, measurement, axis_for(most_blur), axis_for(most_shimmer)};
    const float split = crop_box(3).x;
    add_header(&sheet);
    add_captions(&sheet);
    add_plot(&sheet, (Box){MARGIN, cards_top, split - GAP - MARGIN, CARD_HEIGHT});
    add_table(&sheet, (Box){split, cards_top, SHEET_WIDTH - MARGIN - split, CARD_HEIGHT});

    float paper[4];
    color_to_linear(PAPER, paper);
    target_bind(canvas.target);
    target_clear_color(paper);
    g_auto(Image) page = {0};
    if (!overlay_draw(canvas.overlay, canvas.target, error) ||
        !target_read(canvas.target, &page, error)) {
        return false;
    }
    for (uint32_t i = 0; i < measurement->count; i++) {
        paste_crop(&measurement->scores[i].still, crop_box(i), &page);
    }
    paste_crop(&measurement->reference, crop_box(measurement->count), &page);
    return frame_save(&page, path, error);
}
