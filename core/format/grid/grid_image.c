/*
 * A legend's numbers are an image's samples as stored. A user cannot see those as one sees the
 * numbers of a text, and `other` would hide a key that misses. So a legend is first checked for the
 * signs that it was written for other numbers: those of another depth, or a palette's indices.
 */
#include "core/format/grid/grid_image.h"

#include "core/format/grid/grid_rows.h"
#include "core/format/image/grey_image.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { GREYS_LISTED = 8 };

/* The two lists of a legend's keys that are numbers, as one. */
static size_t count_keys(const Legend *legend)
{
    return legend->numbers.count + legend->ranges.count;
}

static const LegendKey *key_at(const Legend *legend, size_t i)
{
    size_t exact = legend->numbers.count;
    return i < exact ? &legend->numbers.keys[i] : &legend->ranges.keys[i - exact];
}

static double greatest_key(const Legend *legend)
{
    double greatest = 0;
    for (size_t i = 0; i < count_keys(legend); i++)
        greatest = fmax(greatest, key_at(legend, i)->high);
    return greatest;
}

/* For each sample up to white, whether a pixel that is not transparent has it. */
static Status find_greys(Job *job, const GreyImage *image, bool **present)
{
    *present = job_alloc_zeroed(job, image->white + 1, sizeof **present);
    if (!*present)
        return STATUS_NO_MEMORY;
    for (size_t y = 0; y < image->height; y++) {
        for (size_t x = 0; x < image->width; x++) {
            (*present)[grey_image_sample(image, x, y)] |= !grey_image_is_transparent(image, x, y);
            TRY(job_poll(job, 1));
        }
    }
    return STATUS_OK;
}

static Status check_costs(Job *job, const GreyImage *image)
{
    if (image->coloured.is_set)
        return job_fail(job, STATUS_INVALID,
                        "The pixel at row %zu, column %zu is not grey, so it is no cost. Send the "
                        "costs as a grey image, or give each colour's grey its cost in a legend.",
                        image->coloured.y, image->coloured.x);
    if (image->translucent.is_set)
        return job_fail(job, STATUS_AMBIGUOUS,
                        "The pixel at row %zu, column %zu is partly transparent, so it may be a "
                        "cost or empty. Make each pixel opaque or wholly transparent.",
                        image->translucent.y, image->translucent.x);
    if (image->recoloured.is_set)
        return job_fail(job, STATUS_AMBIGUOUS,
                        "The cost of the pixel at row %zu, column %zu may be its index in the "
                        "palette, as a GIS reads it, or its grey. Save the one that you mean as a "
                        "grey image, without a palette.",
                        image->recoloured.y, image->recoloured.x);
    return STATUS_OK;
}

static Status check_exact_key(Job *job, const GreyImage *image, const LegendKey *key)
{
    if (key->low < 0 || key->low != floor(key->low))
        return STATUS_OK;
    uint32_t sample = (uint32_t)key->low;
    if (image->has_no_data && sample == image->no_data && key->meaning.kind != CELL_EMPTY)
        return job_fail(job, STATUS_AMBIGUOUS,
                        "The image names %" PRIu32 " as transparent, which is empty, but the "
                        "legend gives it another meaning. Remove that key, or save the image "
                        "without transparency or no-data.",
                        sample);
    /* All the colours that come out as black look black, and so with white. */
    if (image->colours && sample > 0 && sample < image->white &&
        image->colours[sample] == COLOURS_DIFFER)
        return job_fail(job, STATUS_AMBIGUOUS,
                        "Several colours of the image have the grey %" PRIu32 ", so the legend's "
                        "key cannot tell them apart. Change one, or convert the image to grey.",
                        sample);
    return STATUS_OK;
}

static Status check_keys(Job *job, const GreyImage *image, const Legend *legend)
{
    if (greatest_key(legend) > image->white)
        return job_fail(job, STATUS_INVALID,
                        "The legend names %.15g, but the samples of this image run from 0 to "
                        "%" PRIu32 ". Write the legend in that scale.",
                        greatest_key(legend), image->white);
    if (image->is_one_bit && greatest_key(legend) == 1)
        return job_fail(job, STATUS_INVALID,
                        "The legend names 1, but an image of one bit is read as 0 for black and "
                        "255 for white. Write the legend in that scale.");
    for (size_t i = 0; i < legend->numbers.count; i++)
        TRY(check_exact_key(job, image, &legend->numbers.keys[i]));
    return STATUS_OK;
}

/* Whether the key covers a number whose entry is true, in a table from 0 to 255. */
static bool covers_any(const LegendKey *key, const bool table[256])
{
    for (int number = 0; number < 256; number++)
        if (table[number] && key->low <= number && number <= key->high)
            return true;
    return false;
}

/* A GIS shows the pixels of a palette as their indices, and a viewer as their colours. */
static Status check_palette(Job *job, const GreyImage *image, const Legend *legend)
{
    bool has_grey[256];
    int last_index = -1;
    for (int i = 0; i < 256; i++) {
        has_grey[i] = image->colours[i] != 0;
        last_index = image->has_index[i] ? i : last_index;
    }
    for (size_t i = 0; i < count_keys(legend); i++) {
        const LegendKey *key = key_at(legend, i);
        /* Every palette has an index 0, and a grey map may well lack the black that it names. */
        bool may_be_black = key->high == 0 && !image->coloured.is_set;
        if (key->high <= last_index && !may_be_black && covers_any(key, image->has_index) &&
            !covers_any(key, has_grey))
            return job_fail(job, STATUS_AMBIGUOUS,
                            "The legend's %.15g is an index of the image's palette, but the grey "
                            "of no pixel, and a legend names greys. Remove that key, or save the "
                            "indices as a grey image.",
                            key->high);
        TRY(job_poll(job, 512));
    }
    return STATUS_OK;
}

/* An editor that saves 8 bits as 16 multiplies each sample by 257. */
static Status check_widened(Job *job, const bool present[UINT16_MAX + 1], const Legend *legend)
{
    enum { WIDENING = 257 };
    int misread = 0;
    for (int sample = UINT16_MAX; sample > 0; sample--) {
        if (!present[sample])
            continue;
        if (sample % WIDENING)
            return STATUS_OK;
        int narrow = sample / WIDENING;
        Meaning stored = legend_look_up(legend, sample), meant = legend_look_up(legend, narrow);
        if (stored.kind != meant.kind || stored.cost != meant.cost)
            misread = sample;
    }
    if (!misread)
        return STATUS_OK;
    return job_fail(job, STATUS_AMBIGUOUS,
                    "The legend seems to be for greys up to 255, but the image has 16 bits: the "
                    "grey %d is stored as %d. Write the legend in the scale of 0 to 65535.",
                    misread / WIDENING, misread);
}

static Status check_legend(Job *job, const GreyImage *image, const Legend *legend)
{
    if (legend->numbers_are_costs)
        TRY(check_costs(job, image));
    TRY(check_keys(job, image, legend));
    if (image->colours && image->white == UINT8_MAX)
        TRY(check_palette(job, image, legend));
    double greatest = greatest_key(legend);
    if (image->white < UINT16_MAX || legend->numbers_are_costs || greatest == 0 ||
        greatest > UINT8_MAX)
        return STATUS_OK;
    bool *present = NULL;
    Status status = find_greys(job, image, &present);
    if (status == STATUS_OK)
        status = check_widened(job, present, legend);
    job_free(job, present);
    return status;
}

typedef struct {
    char string[8 * GREYS_LISTED + 32];
} GreyList;

static GreyList list_uncovered(const bool *present, int white, const Legend *legend)
{
    GreyList list = {""};
    int count = 0, used = 0, last = 0;
    for (int grey = 0; grey <= white; grey++) {
        if (!present[grey] || legend_look_up(legend, grey).kind != CELL_UNKNOWN)
            continue;
        last = grey;
        if (count++ < GREYS_LISTED)
            used += snprintf(list.string + used, sizeof list.string - (size_t)used, "%s%d",
                             used ? ", " : "", grey);
    }
    if (count > GREYS_LISTED)
        snprintf(list.string + used, sizeof list.string - (size_t)used, " and %d more, up to %d",
                 count - GREYS_LISTED, last);
    return list;
}

/* A robot's map is nearly white where it is free and light grey where it is unknown. */
static int least_fresh_grey(const bool *present, int white)
{
    int lightest = white, count = 0, half = (white + 1) / 2, nearly_white = white - white / 51;
    for (int grey = 0; grey <= white; grey++) {
        count += present[grey];
        lightest = present[grey] ? grey : lightest;
    }
    return count > GREYS_LISTED && lightest >= half ? half : MIN(lightest, nearly_white);
}

static Status refuse_greys(Job *job, const GreyImage *image, const Legend *legend, size_t x,
                           size_t y)
{
    bool *present = NULL;
    int white = (int)image->white;
    Status status = find_greys(job, image, &present);
    if (status == STATUS_OK && legend->built_in) {
        job_fail(job, STATUS_AMBIGUOUS,
                 "The image has greys between black and white, which may be empty or fresh: "
                 "%s. The first is at row %zu, column %zu. One legend that would work is "
                 "%d..%d:fresh,other:empty.",
                 list_uncovered(present, white, legend).string, y, x,
                 least_fresh_grey(present, white), white);
        status = job_because(job, CAUSE_NEEDS_LEGEND);
    } else if (status == STATUS_OK) {
        job_fail(job, STATUS_INVALID,
                 "The image has grey levels that are not in the legend: %s. The first is at row "
                 "%zu, column %zu.",
                 list_uncovered(present, white, legend).string, y, x);
        status = job_because(job, CAUSE_NOT_IN_LEGEND);
    }
    job_free(job, present);
    return status;
}

/* Each of these adds the cells of a row, up to the first pixel that the legend does not cover. */
static Status add_opaque_bytes(GridRows *rows, const GreyImage *image, size_t y)
{
    Text row = {(const char *)image->narrow + y * image->width, image->width};
    return grid_rows_add_bytes(rows, rows->legend->of_whole, &row);
}

static Status add_any_pixels(GridRows *rows, const GreyImage *image, size_t y)
{
    for (size_t count = CELLS_A_BATCH; count == CELLS_A_BATCH;) {
        Meaning cells[CELLS_A_BATCH];
        size_t x = rows->column;
        for (count = 0; count < CELLS_A_BATCH && x < image->width; count++, x++) {
            cells[count] = grey_image_is_transparent(image, x, y)
                               ? (Meaning){CELL_EMPTY, 1}
                               : legend_look_up(rows->legend, grey_image_sample(image, x, y));
            if (cells[count].kind == CELL_UNKNOWN)
                break;
        }
        TRY(grid_rows_add_meanings(rows, cells, count));
    }
    return STATUS_OK;
}

static Status add_rows(GridRows *rows, const GreyImage *image)
{
    bool is_opaque_bytes = image->white <= UINT8_MAX && !image->transparent.words;
    for (size_t y = 0; y < image->height; y++) {
        TRY(is_opaque_bytes ? add_opaque_bytes(rows, image, y) : add_any_pixels(rows, image, y));
        if (rows->column < image->width)
            return refuse_greys(rows->job, image, rows->legend, rows->column, y);
        TRY(grid_rows_end_row(rows, (Position){0}));
    }
    return STATUS_OK;
}

/* Walls that were drawn on a transparent background leave no floor. */
static Status check_floor(Job *job, const GreyImage *image, const Legend *legend)
{
    bool has_transparent = false;
    for (size_t y = 0; y < image->height; y++) {
        for (size_t x = 0; x < image->width; x++) {
            if (grey_image_is_transparent(image, x, y))
                has_transparent = true;
            else if (legend_look_up(legend, grey_image_sample(image, x, y)).kind == CELL_FRESH)
                return STATUS_OK;
            TRY(job_poll(job, 2));
        }
    }
    if (!has_transparent)
        return STATUS_OK;
    return job_fail(job, STATUS_AMBIGUOUS,
                    "No pixel of the image is fresh, so its transparent ones may be the floor, "
                    "though they are read as empty. Save it on a white or a black background.");
}

static Status read_cells(Job *job, const GreyImage *image, const Legend *legend, Terrain *terrain)
{
    char list[32];
    snprintf(list, sizeof list, "0:empty,%" PRIu32 ":fresh", image->white);
    BuiltInLegend black_and_white = {list, "", CAUSE_NEEDS_LEGEND};
    GridRows rows = {job, GRID_OF_ORANGES, .legend = legend};
    Status status = legend ? check_legend(job, image, legend)
                           : grid_rows_default_legend(&rows, &black_and_white);
    if (status == STATUS_OK)
        status = add_rows(&rows, image);
    if (status == STATUS_OK && image->transparent.words)
        status = check_floor(job, image, rows.legend);
    return grid_rows_finish(&rows, status, terrain);
}

bool grid_image_detect(Text file)
{
    return png_detect(file) || netpbm_detect(file);
}

Status grid_image_read(Job *job, Text file, const Legend *legend, Terrain *terrain)
{
    *terrain = (Terrain){0};
    GreyImage image = {0};
    Status status = png_detect(file) ? png_read(job, file, &image) : netpbm_read(job, file, &image);
    if (status == STATUS_OK)
        status = read_cells(job, &image, legend, terrain);
    grey_image_free(job, &image);
    return status;
}
