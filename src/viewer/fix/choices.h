// What the user has chosen for an export, laid over the recipe of a cure or of what is on show.
#pragma once

#include "codec/save.h"
#include "prepare/recipe.h"

typedef enum ChoiceField {
    CHOICE_TYPE,
    CHOICE_FORMAT,
    CHOICE_EFFORT,
    CHOICE_USAGE,
    CHOICE_SIZE,
    CHOICE_MIPS,
    CHOICE_COVERAGE, // in hundredths
    CHOICE_PADDING,
    CHOICE_GREEN,
    CHOICE_COUNT,
} ChoiceField;

// Zeroed, nothing is chosen.
typedef struct Choices {
    bool is_made[CHOICE_COUNT];
    int32_t values[CHOICE_COUNT];
    const char *stem; // the output without its extension, interned; NULL for the recipe's own
} Choices;

// Then NULL; or NULL for a field that is a number or a switch.
const char *const *choice_names(ChoiceField field);
// -1 for a size that the list lacks.
int32_t choice_in(const Recipe *recipe, ChoiceField field);

// A format and a type that do not go together give way to the later choice. `recipe` is the one
// that the choices have given so far.
void choices_make(Choices *choices, const Recipe *recipe, ChoiceField field, int32_t value);
// Takes a name as typed, from the output's folder. Its extension, if it has one, chooses the type.
void choices_name(Choices *choices, const Recipe *recipe, const char *typed);

// The result never names its own input as its output, unless the user has.
Recipe choices_apply(const Choices *choices, Recipe recipe);
Container recipe_container(const Recipe *recipe);
// The output, with `suffix` before its extension; interned.
const char *recipe_output_with(const Recipe *recipe, const char *suffix);
