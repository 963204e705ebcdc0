/* ESRI and GRASS ASCII rasters: their values, their no-data and the size of their cells. */
#include "tests/support/random.h"
#include "tests/support/terrain_text.h"
#include "tests/support/test_job.h"

#include <stdio.h>
#include <stdlib.h>

#define ESRI "ncols 2\nnrows 1\n"
#define SIZE "rows: 1\ncols: 2\n"
#define GRASS "north: 1\nsouth: 0\neast: 2\nwest: 0\n" SIZE
#define GRASS_PLACE "xllcorner 0\nyllcorner 0\ncellsize 1\n"

static const struct {
    const char *text, *legend; /* Always with costs */
    Status status;
    const char *result; /* The cells, or words of the refusal. */
} rasters[] = {
    {ESRI "NODATA_value 1e+20\n2 1.0000000200408773e+20", NULL, STATUS_OK, "2 #/"},
    {ESRI "NODATA_value 9999.9\n9999.900390625 9999.5", NULL, STATUS_OK, "#9999.5 /"},
    {ESRI "NODATA_value -3.4e38\n-3.3999999521443642e+38 -3.4028235e38", NULL, STATUS_OK, "##/"},
    {ESRI "NODATA_value 0\n0 1e-60", "1e-60:2", STATUS_OK, "#2 /"},
    {ESRI "NODATA_value 1e300\n1e300 1e50", "1e50:2", STATUS_OK, "#2 /"},
    {ESRI "NODATA_value -nan(ind)\n-nan(ind) 1", "other:fresh", STATUS_OK, "#./"},
    {ESRI "1.#QNAN -nan(ind)\n", "other:fresh", STATUS_OK, "##/"},
    {ESRI "nan -NaN", "other:fresh", STATUS_OK, "##/"},
    {ESRI "NODATA_value -9999 m\n1 1", NULL, STATUS_MALFORMED, "one number or word"},
    {ESRI "null 5\n5 1", NULL, STATUS_MALFORMED, "`NODATA_value`, not `null`"},
    {GRASS "NODATA_value 5\n5 1", NULL, STATUS_MALFORMED, "`null`, not `NODATA_value`"},
    {ESRI "NODATA_value 0\n1 0", "0:fresh", STATUS_AMBIGUOUS, "no-data"},
    {ESRI "NODATA_value 0\n1 0", "0:empty", STATUS_OK, ".#/"},
    {ESRI "NODATA_value 0\n1 0", "0..9:2", STATUS_OK, "2 #/"},
    /* Commas */
    {ESRI "1,250 2,5", NULL, STATUS_OK, "1.25 2.5 /"},
    {ESRI "980 1,250", NULL, STATUS_AMBIGUOUS, "thousands"},
    {ESRI "2,5 1.250", NULL, STATUS_AMBIGUOUS, "points too"},
    {"ncols,2\nnrows,1\nNODATA_value,7\n7,2.5\n,\n", NULL, STATUS_OK, "#2.5 /"},
    {"ncols;2;\nnrows;1;\nNODATA_value;7,5;\n7,5;2,5;\n", NULL, STATUS_OK, "#2.5 /"},
    /* Keys */
    {GRASS "multiplier: -1\n-1 1", NULL, STATUS_INVALID, "multiplier is -1"},
    {ESRI "9999.900390625 2", "9999.9:empty", STATUS_OK, "#2 /"},
    {ESRI "0.10000000149011611938 0.25", "0..0.1:rotten", STATUS_OK, "S0.25 /"},
    {ESRI "16777216 16777217", "16777217:empty", STATUS_OK, "16777216 #/"},
    {GRASS "multiplier: 0.1\n3 5", "0.3:empty", STATUS_OK, "#0.5 /" GRASS_PLACE},
    {GRASS "type: int\n2 2.5", NULL, STATUS_AMBIGUOUS, "2.5 has a fraction"},
    {GRASS "type: float\n2 2.5", NULL, STATUS_OK, "2 2.5 /" GRASS_PLACE},
    /* Places */
    {"north: 1N\nsouth: 0\neast: 179W\nwest: 179E\n" SIZE "1 1", NULL, STATUS_OK,
     "../xllcorner 179\nyllcorner 0\ncellsize 1\n"},
    {"north: 1\nsouth: 0\neast: -179\nwest: 179\n" SIZE "1 1", NULL, STATUS_OK,
     "../xllcorner 179\nyllcorner 0\ncellsize 1\n"},
    {"north: 16:07:30S\nsouth: 16:22:30S\neast: 179:52:30W\nwest: 179:07:30E\n" SIZE "1 1", NULL,
     STATUS_OK, "../xllcorner 179.125\nyllcorner -16.375\ndx 0.5\ndy 0.25\n"},
    {"north: 90N\nsouth: 90S\neast: 0\nwest: 0\n" SIZE "1 1", NULL, STATUS_OK,
     "../xllcorner 0\nyllcorner -90\ncellsize 180\n"},
    {"north: 1\nsouth: 0\neast: 10\nwest: 20\n" SIZE "1 1", NULL, STATUS_MALFORMED, "`east`"},
    {"north: 0\nsouth: 1\neast: 2\nwest: 0\n" SIZE "1 1", NULL, STATUS_MALFORMED, "`north`"},
    {"north: 1E\nsouth: 0\neast: 2\nwest: 0\n" SIZE "1 1", NULL, STATUS_MALFORMED, "latitude"},
    {ESRI "dx 2\n1 1", NULL, STATUS_MALFORMED, "without `dy`"},
    {ESRI "cellsize 0\n1 1", NULL, STATUS_MALFORMED, "`cellsize` must be"},
    {ESRI "dx 1\ndy -1\n1 1", NULL, STATUS_MALFORMED, "`dy` must be"},
};

TEST_EACH(rasters_are_read_or_refused, COUNT_OF(rasters))
{
    Job *job = test_job();
    Buffer cells = {0};
    assert_status(
        job, terrain_read_as_text(job, text_of(rasters[_i].text), rasters[_i].legend, true, &cells),
        rasters[_i].status);
    if (rasters[_i].status != STATUS_OK)
        assert_detail_has(job, rasters[_i].result);
    else
        ck_assert_msg(text_equals(buffer_text(&cells), rasters[_i].result), "it gave %.*s",
                      (int)cells.length, buffer_text(&cells).bytes);
    buffer_free(job, &cells);
}

enum { SIDE_MAX = 70, NO_DATA = 3 };

/* A random raster of 0, 1, 2 and NO_DATA. */
typedef struct {
    size_t width, height;
    int cell_width, cell_height;
    uint8_t cells[SIDE_MAX][SIDE_MAX];
    Text file; /* From malloc */
} Sample;

#define PICK(random, ...) \
    ((const char *[]){__VA_ARGS__})[random_below(random, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static void draw_cells(Sample *sample, Random *random)
{
    sample->width = 1 + random_below(random, random_chance(random, 0.5) ? 4 : SIDE_MAX);
    sample->height = 1 + random_below(random, 6);
    sample->cell_width = 10 * (1 + (int)random_below(random, 3));
    sample->cell_height = 10 * (1 + (int)random_below(random, 3));
    size_t edges = random_below(random, 16);
    uint8_t edge = random_chance(random, 0.5) ? 0 : NO_DATA;
    for (size_t y = 0; y < sample->height; y++) {
        for (size_t x = 0; x < sample->width; x++) {
            size_t on = (x == 0) + 2 * (y == 0) + 4 * (x + 1 == sample->width) +
                        8 * (y + 1 == sample->height);
            sample->cells[y][x] = on & edges ? edge : (uint8_t)random_below(random, 4);
        }
    }
}

/* Returns how a cell of no data is spelled. */
static const char *write_header(FILE *file, const Sample *sample, const char *end, Random *random)
{
    static const struct {
        const char *header, *cell;
    } marks[] = {{"-9999", "-9999.0"},
                 {"1e+20", "1.0000000200408773e+20"},
                 {"9999.9", "9999.900390625"},
                 {"-3.4e38", "-3.3999999521443642e+38"},
                 {"255", "255"},
                 {"nan", "-nan"},
                 {"-1", "NaN"},
                 {"NA", "NA"}};
    bool is_grass = random_chance(random, 0.4);
    if (is_grass) {
        fprintf(file, "north: %zu%ssouth: 5%seast: %zu%swest: 7%srows: %zu%scols: %zu%s",
                5 + sample->height * (size_t)sample->cell_height, end, end,
                7 + sample->width * (size_t)sample->cell_width, end, end, sample->height, end,
                sample->width, end);
    } else {
        fprintf(file, "%s %zu%snrows\t%zu%s%s 7%syllcorner 5%s", PICK(random, "ncols   ", "NCOLS"),
                sample->width, end, sample->height, end, PICK(random, "xllcorner", "XLLCENTER"),
                end, end);
        if (sample->cell_width == sample->cell_height)
            fprintf(file, "cellsize %d%s", sample->cell_width, end);
        else
            fprintf(file, "dx %d%sdy %d.000%s", sample->cell_width, end, sample->cell_height, end);
    }
    if (random_chance(random, 0.2))
        return is_grass ? "*" : "-9999";
    size_t mark = random_below(random, COUNT_OF(marks));
    fprintf(file, "%s %s%s", is_grass ? "null:" : "NODATA_value", marks[mark].header, end);
    return marks[mark].cell;
}

static void write_raster(Sample *sample, Random *random)
{
    FILE *file = open_memstream((char **)&sample->file.bytes, &sample->file.length);
    const char *end = PICK(random, "\n", "\r\n"), *fraction = PICK(random, "", ".0", ".000e+00");
    const char *separator = PICK(random, " ", "  ", "\t"), *indent = PICK(random, "", " ");
    const char *no_data = write_header(file, sample, end, random);
    size_t count = sample->width * sample->height;
    size_t wrap = random_chance(random, 0.6) ? sample->width : 1 + random_below(random, count);
    for (size_t i = 0; i < count; i++) {
        int cell = sample->cells[i / sample->width][i % sample->width];
        fputs(i % wrap ? separator : indent, file);
        if (cell == NO_DATA)
            fputs(no_data, file);
        else
            fprintf(file, "%d%s", cell, fraction);
        fputs((i + 1) % wrap ? "" : end, file);
    }
    fclose(file);
}

/* What 0, 1, 2 and NO_DATA become: the cost of a fresh cell, or one of these. */
enum { EMPTY = -1, ROTTEN = -2 };
static const struct {
    const char *list;
    bool costs;
    double cells[4];
} legends[] = {
    {NULL, false, {EMPTY, 1, ROTTEN, EMPTY}},
    {NULL, true, {0, 1, 2, EMPTY}},
    {"0:empty", true, {EMPTY, 1, 2, EMPTY}},
    {"0:empty,other:5", false, {EMPTY, 5, 5, EMPTY}},
    {"-1e39..0.1:rotten,0.2..1e39:3", false, {ROTTEN, 3, 3, EMPTY}},
};

static double cell_at(const Terrain *terrain, size_t x, size_t y)
{
    if (!bitgrid_get(&terrain->cells.ones, x, y))
        return bitgrid_get(&terrain->cells.twos, x, y) ? ROTTEN : EMPTY;
    return terrain->costs ? terrain->costs[y * terrain->cells.ones.width + x] : 1;
}

static bool is_same(const Terrain *terrain, const Sample *sample, const double cells[4])
{
    bool same = terrain->cells.ones.width == sample->width &&
                terrain->cells.ones.height == sample->height &&
                terrain->georeference.cell_width == sample->cell_width &&
                terrain->georeference.cell_height == sample->cell_height;
    for (size_t y = 0; y < sample->height && same; y++)
        for (size_t x = 0; x < sample->width; x++)
            same &= cell_at(terrain, x, y) == cells[sample->cells[y][x]];
    return same;
}

TEST_EACH(a_random_raster_comes_back_the_same, COUNT_OF(legends))
{
    Job *job = test_job();
    Random random = {(uint64_t)_i};
    Legend *legend = NULL;
    assert_ok(job, legend_from(job, legends[_i].list, legends[_i].costs, &legend));
    for (int round = 0; round < 400; round++) {
        Sample sample;
        draw_cells(&sample, &random);
        write_raster(&sample, &random);
        GridReading grid = {0};
        GridOptions options = {GRID_OF_ORANGES, .legend = legend};
        if (grid_file_read(job, sample.file, options, &grid) != STATUS_OK ||
            !is_same(&grid.terrain, &sample, legends[_i].cells))
            ck_abort_msg("%s\n%.1000s", job->error.detail, sample.file.bytes);
        terrain_free(job, &grid.terrain);
        free((void *)sample.file.bytes);
    }
    legend_free(job, legend);
}
