"""Writes KTX 2 files of Basis Universal data from the specifications: valid, and otherwise random.

They show nothing, but they take every path of the formats, which no encoder's files do.
"""

import itertools
import struct
import zlib
from collections import defaultdict

from support.formats import key_values, padded

PLAIN, BASIS_LZ, ZSTD, ZLIB = range(4)
ETC1S, UASTC = 163, 166
ETC1S_RGB, ETC1S_RRR, ETC1S_GGG, ETC1S_AAA = 0, 3, 4, 15
UASTC_RGB, UASTC_RGBA, UASTC_RRR, UASTC_RRRG, UASTC_RG = 0, 3, 4, 5, 6
LEFT, ABOVE, ABOVE_LEFT, STEP = range(4)  # where a block's endpoint comes from
REPEAT_PREDICTIONS, LONG_RUN, P_FRAME = 256, 63, 2

# For each UASTC mode, its code and the bits of that.
MODE_CODES = [(0x01, 4), (0x35, 6), (0x1D, 5), (0x03, 5), (0x13, 5), (0x0B, 5), (0x1B, 5), (0x07, 5), (0x17, 5),
              (0x0F, 5), (0x02, 3), (0x00, 2), (0x06, 3), (0x1F, 5), (0x0D, 5), (0x05, 7), (0x15, 6), (0x25, 6),
              (0x09, 4)]
# For the modes with subsets: where the pattern's number lies, its bits, and how many patterns there are.
PATTERNS = {2: (20, 5, 30), 3: (20, 4, 11), 4: (20, 5, 30), 7: (20, 5, 19), 9: (28, 5, 30), 16: (29, 5, 30)}


def container(model, channels, width, height, levels, *, scheme, global_data=b"", depth=0, layers=0, faces=1,
              srgb=True, primaries=1, premultiplied=False, keys=None, vulkan=0):
    bits = 64 if model == ETC1S else 128
    samples = b"".join(struct.pack("<H2B8xI", i * bits, bits - 1, channel, 2**32 - 1)
                       for i, channel in enumerate(channels))
    descriptor = struct.pack("<2I2H6B2xB7x", 28 + len(samples), 0, 2, 24 + len(samples), model, primaries, 1 + srgb,
                             premultiplied, 3, 3, 16 * (scheme == PLAIN)) + samples
    pairs = key_values(keys)
    start = 80 + 24 * len(levels)
    body = padded(descriptor + pairs, 8)
    global_offset = start + len(body) if global_data else 0
    body, index = body + global_data, b""
    for level in reversed(levels):
        stored = zlib.compress(level) if scheme == ZLIB else zstd_frame(level) if scheme == ZSTD else level
        index = struct.pack("<3Q", start + len(body), len(stored), len(level) * (scheme != BASIS_LZ)) + index
        body += stored
    header = struct.pack("<13I2Q", vulkan, 1, width, height, depth, layers, faces, len(levels), scheme, start,
                         len(descriptor), (start + len(descriptor)) * bool(pairs), len(pairs), global_offset,
                         len(global_data))
    return b"\xabKTX 20\xbb\r\n\x1a\n" + header + index + body


def zstd_frame(data):
    """One raw block, so at most 128 KiB."""
    return struct.pack("<IBI", 0xFD2FB528, 0xA0, len(data)) + (len(data) << 3 | 1).to_bytes(3, "little") + data


def grids(width, height, levels, depth=0, layers=0, faces=1, **_):
    """Each level's blocks across, blocks down and surfaces."""
    return [((max(width >> level, 1) + 3) // 4, (max(height >> level, 1) + 3) // 4,
             max(depth >> level, 1) * max(layers, 1) * faces) for level in range(levels)]


def uastc_block(random, mode, pattern=None):
    code, code_bits = MODE_CODES[mode]
    block = random.getrandbits(128 - code_bits) << code_bits | code
    if mode in PATTERNS:
        at, bits, count = PATTERNS[mode]
        block = block & ~((2**bits - 1) << at) | (random.randrange(count) if pattern is None else pattern) << at
    return block.to_bytes(16, "little")


def uastc(random, width, height, *, levels=1, channel=UASTC_RGBA, scheme=PLAIN, **options):
    """The blocks take the modes in turn."""
    modes = itertools.cycle(range(len(MODE_CODES)))
    data = [b"".join(uastc_block(random, next(modes)) for _ in range(across * down * surfaces))
            for across, down, surfaces in grids(width, height, levels, **options)]
    return container(UASTC, [channel], width, height, data, scheme=scheme, **options)


# A stream of BasisLZ is first a list of tokens: (the name of a Huffman code, a symbol), or (a count of bits, a value).
def pack(tokens, codes=None):
    text = "".join(codes[kind][value] if isinstance(kind, str) else f"{value:032b}"[::-1][:kind]
                   for kind, value in tokens)
    return int(text[::-1] or "0", 2).to_bytes((len(text) + 7) // 8, "little")


def random_code(random, symbols, longest=16):
    """Each symbol's bits, as text, in a canonical code that leaves no string unused."""
    lengths = [1, 1]
    while len(lengths) < len(symbols):
        place = random.choice([-1, random.randrange(len(lengths))])
        if lengths[place] < longest:
            lengths[place] += 1
            lengths.append(lengths[place])
    # In order, the lengths come in runs.
    lengths = sorted(lengths) if random.random() < 0.5 else lengths
    code, value, last = {}, 0, 0
    for length, symbol in sorted(zip(lengths, sorted(symbols), strict=False)):
        value <<= length - last
        code[symbol], value, last = f"{value:0{length}b}", value + 1, length
    return code


def describe(random, code):
    """The tokens that send a Huffman code."""
    lengths = [len(code.get(symbol, "")) for symbol in range(max(code) + 1)]
    tokens = []
    for length, group in itertools.groupby(lengths):
        left = len(list(group))
        if length:
            tokens, left = [*tokens, ("length", length)], left - 1
        for symbol, bits, shortest in [(20, 7, 7), (19, 2, 3)] if length else [(18, 7, 11), (17, 3, 3)]:
            while left >= shortest:
                run = min(left, shortest + 2**bits - 1)
                tokens += [("length", symbol), (bits, run - shortest)]
                left -= run
        tokens += [("length", length)] * left
    small = random_code(random, {value for kind, value in tokens if kind == "length"}, 7)
    order = [17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16]
    order = order[:max(map(order.index, small)) + 1]
    return [(14, len(lengths)), (5, len(order)), *((3, len(small.get(symbol, ""))) for symbol in order),
            *((len(small[value]), int(small[value][::-1], 2)) if kind == "length" else (kind, value)
              for kind, value in tokens)]


def make_codes(random, names, tokens):
    """The codes that the tokens need, and the tokens that send them."""
    used = defaultdict(set)
    for kind, value in tokens:
        used[kind].add(value)
    codes = {name: random_code(random, used[name] or {0}) for name in names}
    return codes, [token for name in names for token in describe(random, codes[name])]


def endpoint_book(random, count, grey):
    tokens, color = [], [16] * (1 if grey else 3)
    for _ in range(count):
        tokens.append(("table", random.randrange(8)))
        for channel, value in enumerate(color):
            step = random.randrange(32)
            tokens.append(("dark" if value < 10 else "middle" if value < 22 else "bright", step))
            color[channel] = (value + step) % 32
    codes, header = make_codes(random, ["dark", "middle", "bright", "table"], tokens)
    return pack([*header, (1, grey), *tokens], codes)


def selector_book(random, count, raw):
    tokens = [(8 if raw or row < 4 else "change", random.randrange(256)) for row in range(4 * count)]
    codes, header = make_codes(random, [] if raw else ["change"], tokens)
    return pack([(2, 0), (1, raw), *header, *tokens], codes)


def chunked(value, bits):
    return [(bits, value), (1, 0)] if value < 2**bits else [(bits, value), (1, 1), *chunked(value >> bits, bits)]


def predictions(random, across, down, third):
    """The symbol of each 2 x 2 blocks. The third prediction is for a "still" image, a "p" frame or "none"."""
    def allowed(x, y):
        return [STEP] + [LEFT] * (x > 0) + [ABOVE] * (y > 0) + [ABOVE_LEFT] * (
            third == "p" or (third == "still" and x > 0 and y > 0))

    symbols, last, stay = [], [None] * 4, 0
    for y, x in itertools.product(range(0, down, 2), range(0, across, 2)):
        choices = [allowed(x + i % 2, y + i // 2) for i in range(4)]
        if stay == 0 or any(prediction not in own for prediction, own in zip(last, choices, strict=True)):
            last, stay = [random.choice(own) for own in choices], random.choice([1] * 12 + [4, 5, 40])
        stay -= 1
        symbols.append(sum(prediction << 2 * i for i, prediction in enumerate(last)))
    return symbols


def prediction_tokens(symbols):
    """The tokens for each of the symbols."""
    for symbol, group in itertools.groupby(symbols):
        repeats = len(list(group)) - 1
        yield [("prediction", symbol)]
        if repeats >= 3:
            yield from [[("prediction", REPEAT_PREDICTIONS), *chunked(repeats - 3, 4)]] + [[]] * (repeats - 1)
        else:
            yield from [[("prediction", symbol)]] * repeats


def selector_tokens(random, left, selectors, history):
    """The tokens for each of so many blocks."""
    while left:
        run = min(left, random.choice([3, 4, 9, 65, 66, 300])) if random.random() < 0.02 else 1
        if run < 3:
            run, tokens = 1, [("selector", random.choice([random.randrange(selectors),
                                                          selectors + random.randrange(history)]))]
        else:
            tokens = [("selector", selectors + history), ("run", min(run - 3, LONG_RUN))]
            tokens += chunked(run - 3, 7) if run - 3 >= LONG_RUN else []
        yield from [tokens] + [[]] * (run - 1)
        left -= run


def random_slice(random, across, down, third, endpoints, selectors, history):
    symbols = predictions(random, across, down, third)
    blocks = [(x, y, symbols[y // 2 * ((across + 1) // 2) + x // 2] >> y % 2 * 4 + x % 2 * 2 & 3)
              for y in range(down) for x in range(across)]
    kept = ABOVE_LEFT if third == "p" else None
    for_groups = prediction_tokens(symbols)
    for_selectors = selector_tokens(random, sum(block[2] != kept for block in blocks), selectors, history)
    tokens = []
    for x, y, prediction in blocks:
        tokens += next(for_groups) if x % 2 == y % 2 == 0 else []
        tokens += [("step", random.randrange(endpoints))] if prediction == STEP else []
        tokens += next(for_selectors) if prediction != kept else []
    return tokens


def etc1s(random, width, height, *, levels=1, channels=(ETC1S_RGB,), endpoints=20, selectors=20, history=8, grey=False,
          raw=False, p_frames=(), tokens=None, slice_count=None, own_endpoints=None, **options):
    """`p_frames` lists layers. `tokens` stands in for every slice, and `own_endpoints` for that codebook."""
    def make_slice(across, down, surface):
        third = "p" if surface // options.get("faces", 1) in p_frames else "none" if p_frames else "still"
        return third, tokens or random_slice(random, across, down, third, endpoints, selectors, history)

    images = [[[make_slice(across, down, surface) for _ in range(slice_count or len(channels))]
               for surface in range(surfaces)] for across, down, surfaces in grids(width, height, levels, **options)]
    every = [token for level in images for slices in level for _, own in slices for token in own]
    codes, tables = make_codes(random, ["prediction", "step", "selector", "run"], every)
    entries, data = b"", []
    for level in images:
        data.append(b"")
        for slices in level:
            places = []
            for _, own in slices:
                packed = pack(own, codes)
                places += [len(data[-1]), len(packed)]
                data[-1] += packed
            entries += struct.pack("<5I", P_FRAME * (slices[0][0] == "p"), *[*places, 0, 0][:4])
    books = (own_endpoints or endpoint_book(random, endpoints, grey), selector_book(random, selectors, raw),
             pack([*tables, (13, history)]))
    global_data = struct.pack("<2H4I", endpoints, selectors, *map(len, books), 0) + entries + b"".join(books)
    return container(ETC1S, channels, width, height, data, scheme=BASIS_LZ, global_data=global_data, **options)
