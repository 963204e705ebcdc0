/* PNG and Netpbm files as maps. */
#include "tests/support/random.h"
#include "tests/support/terrain_text.h"
#include "tests/support/test_job.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

enum { SIDE_MAX = 19 };

typedef struct {
    int colour_type, depth;
    bool names_transparent; /* It has a tRNS chunk. */
} PngKind;

static const PngKind kinds[] = {
    {PNG_COLOR_TYPE_GRAY, 1, false},       {PNG_COLOR_TYPE_GRAY, 2, false},
    {PNG_COLOR_TYPE_GRAY, 4, true},        {PNG_COLOR_TYPE_GRAY, 8, false},
    {PNG_COLOR_TYPE_GRAY, 16, false},      {PNG_COLOR_TYPE_PALETTE, 1, false},
    {PNG_COLOR_TYPE_PALETTE, 4, true},     {PNG_COLOR_TYPE_PALETTE, 8, false},
    {PNG_COLOR_TYPE_GRAY_ALPHA, 8, false}, {PNG_COLOR_TYPE_GRAY_ALPHA, 16, false},
    {PNG_COLOR_TYPE_RGB, 8, false},        {PNG_COLOR_TYPE_RGB, 16, false},
    {PNG_COLOR_TYPE_GRAY, 1, true},        {PNG_COLOR_TYPE_GRAY, 16, true},
    {PNG_COLOR_TYPE_RGB, 8, true},         {PNG_COLOR_TYPE_PALETTE, 2, false},
    {PNG_COLOR_TYPE_RGBA, 8, false},       {PNG_COLOR_TYPE_RGBA, 16, false},
};

/* A random image, and the number that each pixel should become, or -1 if it is transparent. */
typedef struct {
    size_t width, height;
    int white, greys[SIDE_MAX * SIDE_MAX];
    uint8_t rows[SIDE_MAX][SIDE_MAX * 8];
    bool is_recoloured; /* A pixel's grey is not its index in the palette. */
    Text file;          /* From malloc */
} Sample;

/* Whole rows and columns at the edges are 0: black, or transparent in a file that can say so. */
static int draw_sample(const Sample *sample, size_t x, size_t y, unsigned edges, int most,
                       Random *random)
{
    if (x == sample->width / 2 && y == sample->height / 2)
        return most;
    bool is_on[] = {x == 0, y == 0, x + 1 == sample->width, y + 1 == sample->height};
    for (unsigned i = 0; i < COUNT_OF(is_on); i++)
        if (is_on[i] && edges >> i & 1)
            return 0;
    bool is_black_and_white = edges >> 4 & 1;
    return is_black_and_white ? most * (int)random_below(random, 2)
                              : (int)random_below(random, (size_t)most + 1);
}

/* From a dark grey up to white, so that no index is its own grey. */
static png_color palette_colour(int index, int depth)
{
    uint8_t grey = (uint8_t)(255 - ((1 << depth) - 1 - index) / 2 * 3 / 2 - (index == 0));
    return (png_color){grey, grey, grey};
}

static int store_pixel(PngKind kind, int value, uint8_t **out)
{
    bool has_palette = kind.colour_type == PNG_COLOR_TYPE_PALETTE;
    bool has_colour = (kind.colour_type & PNG_COLOR_MASK_COLOR) && !has_palette;
    bool has_alpha = kind.colour_type & PNG_COLOR_MASK_ALPHA;
    int colours = has_colour ? 3 : 1, alpha = value ? (1 << kind.depth) - 1 : 0;
    for (int i = 0; i < colours + has_alpha; i++) {
        int stored = i < colours ? value : alpha;
        if (kind.depth == 16)
            *(*out)++ = (uint8_t)(stored >> 8);
        *(*out)++ = (uint8_t)stored;
    }
    if (value == 0 && (has_alpha || kind.names_transparent))
        return -1;
    if (has_palette)
        return palette_colour(value, kind.depth).red;
    return kind.depth == 1 ? 255 * value : value;
}

static void write_png(Sample *sample, PngKind kind, bool interlaced)
{
    FILE *file = open_memstream((char **)&sample->file.bytes, &sample->file.length);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, (png_uint_32)sample->width, (png_uint_32)sample->height, kind.depth,
                 kind.colour_type, interlaced, 0, 0);
    png_color palette[256];
    for (int i = 0; i < 256; i++)
        palette[i] = palette_colour(i, kind.depth);
    if (kind.colour_type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, 1 << kind.depth);
    if (kind.names_transparent)
        png_set_tRNS(png, info, (png_byte[]){0}, 1, &(png_color_16){0});
    png_set_gAMA(png, info, 1); /* Which must change no sample, and nor must this: */
    png_set_sBIT(png, info, &(png_color_8){1, 1, 1, 1, 1});
    png_bytep rows[SIDE_MAX];
    for (size_t y = 0; y < SIDE_MAX; y++)
        rows[y] = sample->rows[y];
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static void make_sample(Sample *sample, PngKind kind, bool interlaced, Random *random)
{
    int most = (1 << kind.depth) - 1;
    sample->width = 1 + random_below(random, SIDE_MAX);
    sample->height = 1 + random_below(random, SIDE_MAX);
    sample->white = kind.depth == 1 || kind.colour_type == PNG_COLOR_TYPE_PALETTE ? 255 : most;
    unsigned edges = (unsigned)random_next(random);
    for (size_t y = 0; y < sample->height; y++) {
        uint8_t *out = sample->rows[y];
        for (size_t x = 0; x < sample->width; x++) {
            int value = draw_sample(sample, x, y, edges, most, random);
            int grey = sample->greys[y * sample->width + x] = store_pixel(kind, value, &out);
            sample->is_recoloured |=
                kind.colour_type == PNG_COLOR_TYPE_PALETTE && grey >= 0 && grey != value;
        }
    }
    write_png(sample, kind, interlaced);
}

static void write_netpbm_row(FILE *file, int type, const int *greys, size_t width, int white)
{
    for (size_t x = 0; x < width && type == 4; x += 8) {
        int byte = 0;
        for (size_t bit = 0; bit < 8 && x + bit < width; bit++)
            byte |= !greys[x + bit] << (7 - bit);
        fputc(byte, file);
    }
    for (size_t x = 0; x < width && type != 4; x++) {
        for (int i = 0; i < (type % 3 == 0 ? 3 : 1); i++) {
            if (type > 3 && white > 255)
                fputc(greys[x] >> 8, file);
            if (type > 3)
                fputc(greys[x] & 255, file);
            else
                fprintf(file, "%d%c", type == 1 ? !greys[x] : greys[x], x + 1 < width ? ' ' : '\n');
        }
    }
}

/* `type` is the digit after the P. */
static void make_netpbm(Sample *sample, int type, Random *random)
{
    static const int whites[] = {1, 2, 9, 100, 255, 256, 1000, 4095, 65535};
    bool is_bitmap = type % 3 == 1;
    int most = is_bitmap ? 1 : whites[random_below(random, COUNT_OF(whites))];
    sample->width = 1 + random_below(random, SIDE_MAX);
    sample->height = 1 + random_below(random, SIDE_MAX);
    sample->white = is_bitmap ? 255 : most;
    const char *end = random_chance(random, 0.3) ? "\r\n" : "\n";
    FILE *file = open_memstream((char **)&sample->file.bytes, &sample->file.length);
    fprintf(file, "P%d%s# 3 4%s%zu %zu%s", type, end, end, sample->width, sample->height, end);
    if (!is_bitmap)
        fprintf(file, "%d%s", most, end);
    unsigned edges = (unsigned)random_next(random);
    for (size_t y = 0; y < sample->height; y++) {
        int *row = sample->greys + y * sample->width;
        for (size_t x = 0; x < sample->width; x++)
            row[x] = draw_sample(sample, x, y, edges, most, random) * (sample->white / most);
        write_netpbm_row(file, type, row, sample->width, most);
    }
    fputs(random_chance(random, 0.3) ? end : "", file);
    fclose(file);
}

typedef enum {
    BY_DEFAULT,
    BY_COSTS,
    BY_COSTS_AND_WALL,
    BY_RANGE_AND_OTHER,
    LEGEND_KINDS
} LegendKind;

/* A cell's cost, or -1 if it is empty. */
static int expected_cost(LegendKind kind, int grey, int white)
{
    if (grey < 0 || kind == BY_COSTS)
        return grey;
    if (kind == BY_RANGE_AND_OTHER)
        return grey > white / 2 ? 7 : -1;
    if (grey == 0)
        return -1;
    return kind == BY_DEFAULT ? 1 : grey;
}

static Status check_under(Job *job, const Sample *sample, LegendKind kind)
{
    char range[48];
    snprintf(range, sizeof range, "%d..%d:7,other:empty", sample->white / 2 + 1, sample->white);
    const char *lists[LEGEND_KINDS] = {
        [BY_COSTS_AND_WALL] = "0:empty", [BY_RANGE_AND_OTHER] = range};
    Legend *legend = NULL;
    GridReading grid = {0};
    Status status =
        legend_from(job, lists[kind], kind == BY_COSTS || kind == BY_COSTS_AND_WALL, &legend);
    if (status == STATUS_OK)
        status = grid_file_read(job, sample->file, (GridOptions){GRID_OF_ORANGES, .legend = legend},
                                &grid);
    const BitGrid *fresh = &grid.terrain.cells.ones;
    if (status == STATUS_OK && (fresh->width != sample->width || fresh->height != sample->height))
        ck_abort_msg("the size is wrong");
    for (size_t i = 0; i < fresh->width * fresh->height; i++) {
        double cost = grid.terrain.costs ? grid.terrain.costs[i] : 1;
        cost = bitgrid_get(fresh, i % fresh->width, i / fresh->width) ? cost : -1;
        if (cost != expected_cost(kind, sample->greys[i], sample->white))
            ck_abort_msg("pixel %zu of %d costs %g under legend %d", i, sample->greys[i], cost,
                         kind);
    }
    terrain_free(job, &grid.terrain);
    legend_free(job, legend);
    return status;
}

static Status check_sample(Job *job, const void *sample)
{
    return check_under(job, sample,
                       ((const Sample *)sample)->is_recoloured ? BY_RANGE_AND_OTHER : BY_COSTS);
}

/* Only a grey without a legend and a recoloured cost may be refused, and they must be. */
static void check_under_every_legend(const Sample *sample)
{
    bool has_grey = false;
    for (size_t i = 0; i < sample->width * sample->height; i++)
        has_grey |= sample->greys[i] > 0 && sample->greys[i] < sample->white;
    const bool is_refused[LEGEND_KINDS] = {[BY_DEFAULT] = has_grey,
                                           [BY_COSTS] = sample->is_recoloured,
                                           [BY_COSTS_AND_WALL] = sample->is_recoloured};
    for (LegendKind kind = 0; kind < LEGEND_KINDS; kind++)
        assert_status(test_job(), check_under(test_job(), sample, kind),
                      is_refused[kind] ? STATUS_AMBIGUOUS : STATUS_OK);
}

TEST_EACH(every_kind_of_png_gives_its_samples, COUNT_OF(kinds))
{
    Random random = {(uint64_t)_i};
    for (int round = 0; round < 30; round++) {
        Sample sample = {0};
        make_sample(&sample, kinds[_i], round % 2, &random);
        check_under_every_legend(&sample);
        if (round == 1)
            assert_survives_every_fault(check_sample, &sample);
        free((void *)sample.file.bytes);
    }
}

TEST_EACH(every_kind_of_netpbm_gives_its_samples, 6)
{
    Random random = {(uint64_t)_i};
    for (int round = 0; round < 100; round++) {
        Sample sample = {0};
        make_netpbm(&sample, _i + 1, &random);
        check_under_every_legend(&sample);
        free((void *)sample.file.bytes);
    }
}

TEST(a_png_that_is_cut_short_or_damaged_is_refused)
{
    Job *job = test_job();
    Sample sample = {0};
    make_sample(&sample, kinds[6], true, &(Random){5});
    char *bytes = (char *)sample.file.bytes;
    for (size_t i = 4; i < sample.file.length; i++) {
        Buffer cells = {0};
        assert_status(job, terrain_read_as_text(job, (Text){bytes, i}, NULL, true, &cells),
                      STATUS_MALFORMED);
        bytes[i] ^= 4;
        if (!status_blames_input(check_sample(job, &sample)))
            ck_abort_msg("a change to byte %zu went unnoticed", i);
        bytes[i] ^= 4;
    }
    free(bytes);
}

TEST(a_vast_png_is_refused_before_it_is_expanded)
{
    enum { HEADER_AT = 12, WIDTH_AT = 16, HEIGHT_AT = 20, CHECKSUM_AT = 29 };
    static const struct {
        uint32_t side;
        Status status;
    } sizes[] = {{8192, STATUS_MALFORMED}, {8193, STATUS_INVALID}, {INT32_MAX, STATUS_INVALID}};
    Job *job = test_job();
    job->memory_limit = 1 << 20;
    Sample sample = {0};
    make_sample(&sample, kinds[0], false, &(Random){1});
    png_bytep bytes = (png_bytep)sample.file.bytes;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        png_save_uint_32(bytes + WIDTH_AT, sizes[i].side);
        png_save_uint_32(bytes + HEIGHT_AT, sizes[i].side);
        png_save_uint_32(bytes + CHECKSUM_AT,
                         (png_uint_32)crc32(0, bytes + HEADER_AT, CHECKSUM_AT - HEADER_AT));
        assert_status(job, check_sample(job, &sample), sizes[i].status);
        assert_detail_has(job, "declares");
    }
    free(bytes);
}

#define BYTES(string)                \
    {                                \
        (string), sizeof(string) - 1 \
    }

typedef struct {
    Text file;
    const char *legend;
    Status status;
    const char *result; /* The cells, or words of the refusal. */
} Netpbm;

static const Netpbm netpbms[] = {
    {BYTES("P1\n# a map\n3 2\n001\n1 0 0\n"), NULL, STATUS_OK, "..#/#../"},
    {BYTES("P4 9 2\n\x20\x80\x80\x7F"), NULL, STATUS_OK, "..#.....#/#......../"},
    {BYTES("P2\r\n2 1\r\n# white\r\n15\r\n15 0"), NULL, STATUS_OK, ".#/"},
    {BYTES("P2 3 1 1000 500 0 1000"), "500:rotten,1000:empty,other:fresh", STATUS_OK, "S.#/"},
    {BYTES("P2 3 1 2 2 1 0"), "2:rotten,1:fresh,other:empty", STATUS_OK, "S.#/"},
    {BYTES("P2 2 1 1 1 0"), "1:rotten,other:empty", STATUS_OK, "S#/"},
    {BYTES("P2 2 1 9 9 0"), "0..127:empty,other:fresh", STATUS_INVALID, "from 0 to 9"},
    {BYTES("P2 2 1 255 9 0"), "1000:empty,other:fresh", STATUS_INVALID, "from 0 to 255"},
    {BYTES("P1 2 1 1 0"), "1:empty,other:fresh", STATUS_INVALID, "one bit"},
    {BYTES("P2 2 1 65535 65278 0"), "250..255:fresh,other:empty", STATUS_AMBIGUOUS,
     "254 is stored as 65278"},
    {BYTES("P2 2 1 65535 65535 0"), "0..127:empty,other:fresh", STATUS_OK, ".#/"},
    {BYTES("P2 2 1 65535 514 2"), "2:rotten,other:fresh", STATUS_OK, ".S/"},
    {BYTES("P2 2 1 1000 0 999"), NULL, STATUS_AMBIGUOUS, "981..1000:fresh"},
    {BYTES("P3 1 1 1000 1000 0 0"), "299:target", STATUS_OK, "E/"},
    {BYTES("P3 2 1 255 255 0 0 0 130 0"), "76:target", STATUS_AMBIGUOUS, "Several colours"},
    {BYTES("P3 2 1 255 255 0 0 0 130 0"), "0..127:empty", STATUS_OK, "##/"},
    {BYTES("P5 1 1 255\n\0P5 1 1 255\n\0"), NULL, STATUS_AMBIGUOUS, "several images"},
    {BYTES("P5 1 1 255\n\0#abc"), NULL, STATUS_MALFORMED, "goes on"},
    {BYTES("P5 3 1 255\n\n#\0"), "10:rotten,35:4,0:empty", STATUS_OK, "S4 #/"},
    {BYTES("P5 2 1 255\r\n\xFF\0"), NULL, STATUS_OK, ".#/"},
    {BYTES("P5 2 1 65535\n\xFF\xFF\0\0"), NULL, STATUS_OK, ".#/"},
    {BYTES("P3 1 1 255 255 0 0"), "76:target", STATUS_OK, "E/"},
    {BYTES("P6 2 1 255\n\xFF\xFF\xFF\0\0\0"), NULL, STATUS_OK, ".#/"},
    {BYTES("P2 3 1 255 0 205 254"), NULL, STATUS_AMBIGUOUS, "205, 254. The first is at row 0"},
    {BYTES("P2 3 1 255 0 205 254"), NULL, STATUS_AMBIGUOUS, "250..255:fresh,other:empty"},
    {BYTES("P2 2 1 255 0 205"), "0:empty", STATUS_INVALID, "not in the legend: 205"},
    {BYTES("P2 2 2 255\n0 0 0      "), NULL, STATUS_MALFORMED, "cut short"},
    {BYTES("P5 2 2 255\nabc"), NULL, STATUS_MALFORMED, "cut short"},
    {BYTES("P2 1 1 255\n0 0"), NULL, STATUS_MALFORMED, "goes on"},
    {BYTES("P2 2 1 9\n0 10"), NULL, STATUS_MALFORMED, "Line 2, column 3: '10'"},
    {BYTES("P5 1 1 9\n\x0A"), NULL, STATUS_MALFORMED, "row 0, column 0 is 10"},
    {BYTES("P2 1 1 0\n0"), NULL, STATUS_MALFORMED, "white"},
    {BYTES("P4 99999 99999\n"), NULL, STATUS_INVALID, "99999 by 99999"},
};

static Status check_netpbm(Job *job, const void *argument)
{
    const Netpbm *image = argument;
    Buffer cells = {0};
    Status status = terrain_read_as_text(job, image->file, image->legend, false, &cells);
    bool is_right = status == STATUS_OK ? text_equals(buffer_text(&cells), image->result)
                                        : strstr(job->error.detail, image->result) != NULL;
    if (status <= STATUS_UNSUPPORTED && (status != image->status || !is_right))
        ck_abort_msg("%s\ngave %d: %.*s%s", image->file.bytes, status, (int)cells.length,
                     buffer_text(&cells).bytes, job->error.detail);
    buffer_free(job, &cells);
    return status;
}

TEST(netpbm_images_are_read_or_refused)
{
    for (size_t i = 0; i < COUNT_OF(netpbms); i++) {
        assert_status(test_job(), check_netpbm(test_job(), &netpbms[i]), netpbms[i].status);
        if (netpbms[i].status == STATUS_OK)
            assert_survives_every_fault(check_netpbm, &netpbms[i]);
    }
}

TEST(a_colour_is_no_cost)
{
    Buffer cells = {0};
    Text file = text_of("P3 2 1 255 7 7 7 7 7 8");
    assert_status(test_job(), terrain_read_as_text(test_job(), file, NULL, true, &cells),
                  STATUS_INVALID);
    assert_detail_has(test_job(), "row 0, column 1 is not grey");
}

/* PNGs of two pixels */
static const struct {
    PngKind kind;
    uint8_t row[4];
    const char *legend;
    bool costs;
    const char *refusal;
} doubts[] = {
    {{PNG_COLOR_TYPE_PALETTE, 8, false}, {0, 1}, "1:empty,other:fresh", false, "index"},
    {{PNG_COLOR_TYPE_PALETTE, 8, false}, {0, 1}, NULL, true, "its index in the palette"},
    {{PNG_COLOR_TYPE_GRAY, 8, true}, {0, 1}, "0:rotten,other:fresh", false, "0 as transparent"},
    {{PNG_COLOR_TYPE_GRAY_ALPHA, 8, false}, {0, 255, 0, 0}, NULL, false, "may be the floor"},
    {{PNG_COLOR_TYPE_GRAY_ALPHA, 8, false}, {5, 255, 5, 100}, NULL, true, "partly transparent"},
};

TEST_EACH(a_png_that_may_mean_something_else_is_ambiguous, COUNT_OF(doubts))
{
    Job *job = test_job();
    Sample sample = {.width = 2, .height = 1};
    memcpy(sample.rows[0], doubts[_i].row, sizeof doubts[_i].row);
    write_png(&sample, doubts[_i].kind, false);
    Buffer cells = {0};
    assert_status(
        job, terrain_read_as_text(job, sample.file, doubts[_i].legend, doubts[_i].costs, &cells),
        STATUS_AMBIGUOUS);
    assert_detail_has(job, doubts[_i].refusal);
    free((void *)sample.file.bytes);
}

TEST(under_a_legend_a_pixel_counts_if_it_is_half_opaque)
{
    Job *job = test_job();
    Sample sample = {.width = 2, .height = 1, .rows = {{255, 0, 0, 127, 255, 0, 0, 128}}};
    write_png(&sample, (PngKind){PNG_COLOR_TYPE_RGBA, 8, false}, false);
    Buffer cells = {0};
    assert_ok(job, terrain_read_as_text(job, sample.file, "76:5", false, &cells));
    ck_assert(text_equals(buffer_text(&cells), "#5 /"));
    buffer_free(job, &cells);
    free((void *)sample.file.bytes);
}
