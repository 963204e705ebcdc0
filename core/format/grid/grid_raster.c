/*
 * ESRI and GRASS ASCII rasters: a header of one key a line, then the values from the north-west on.
 * The header alone decides the size, so the values may be wrapped in any way.
 */
#include "core/base/real.h"
#include "core/format/grid/grid_forms.h"
#include "core/format/grid/grid_line.h"
#include "core/format/grid/grid_numbers.h"
#include "core/format/grid/raster_values.h"

#include <math.h>
#include <stdio.h>

/* clang-format off */
typedef enum {
    NCOLS, NROWS, XLLCORNER, XLLCENTER, YLLCORNER, YLLCENTER, CELLSIZE, DX, DY, NODATA, BYTEORDER,
    COLS, ROWS, NORTH, SOUTH, EAST, WEST, NULL_VALUE, MULTIPLIER, TYPE, PROJ, ZONE, /* GRASS's */
    KEYS,
} Key;

static const char *const key_names[KEYS] = {
    "ncols", "nrows", "xllcorner", "xllcenter", "yllcorner", "yllcenter", "cellsize", "dx", "dy",
    "NODATA_value", "byteorder",
    "cols", "rows", "north", "south", "east", "west", "null", "multiplier", "type", "proj", "zone",
};
/* clang-format on */

enum { VALUE_LENGTH_MAX = 40 };
#define ESRI_NO_DATA "-9999" /* Unless the header names another. */

typedef struct {
    Tokenizer tokens;
    GridRows *rows;
    RasterValues meanings;
    Token header[KEYS]; /* The value of each key; TOKEN_END if it is not there. */
    bool is_grass;
    size_t width, height;
    Text no_data_word;
    double multiplier;
    bool is_whole;          /* GRASS's `type: int` */
    Text values;            /* All that follows the header */
    Token first_comma;      /* The first value that has one; else TOKEN_END. */
    bool has_decimal_comma; /* Some value has a comma that cannot mark thousands. */
} RasterFile;

static bool has(const RasterFile *raster, Key key)
{
    return raster->header[key].kind != TOKEN_END;
}

static Key key_of(const Token *token)
{
    Key key = 0;
    while (key < KEYS && !text_equals_any_case(token->text, key_names[key]))
        key++;
    return key;
}

/* A value is the rest of its line, since GRASS writes degrees as 45:30N. */
static Status read_header(RasterFile *raster)
{
    Tokenizer *tokens = &raster->tokens;
    const Token *token = &tokens->token;
    for (Key key; (key = key_of(token)) < KEYS && !has(raster, key);) {
        TRY(tokenizer_next(tokens));
        if (token->kind == TOKEN_ASSIGN)
            TRY(tokenizer_next(tokens));
        Token *value = &raster->header[key];
        *value = *token;
        value->kind = TOKEN_WORD;
        while (!token_ends_line(token))
            TRY(tokenizer_next(tokens));
        value->text = text_between(value->text.bytes, MAX(token->gap.start, value->text.bytes));
        while (token->kind == TOKEN_LINE_END) /* With any separators that a spreadsheet added */
            TRY(tokenizer_next(tokens));
    }
    return STATUS_OK;
}

static Status refuse_value(const RasterFile *raster, Key key, const char *expected)
{
    const Token *value = &raster->header[key];
    if (!has(raster, key))
        return job_fail_at(raster->rows->job, STATUS_MALFORMED, token_line(&raster->tokens.token),
                           "the raster's header ends without `%s`.", key_names[key]);
    return job_fail_at(raster->rows->job, STATUS_MALFORMED, token_position(value),
                       "`%s` must be %s, not %s.", key_names[key], expected,
                       text_quote(value->text).string);
}

static Status read_side(const RasterFile *raster, Key key, size_t *side)
{
    Wide count = 0;
    if (!has(raster, key) || word_as_number(raster->header[key].text, &count) != NUMBER_WHOLE ||
        count < 1 || count > INT32_MAX)
        return refuse_value(raster, key, "a whole number from 1");
    *side = (size_t)count;
    return STATUS_OK;
}

static bool is_finite_number(Text word, double *number)
{
    return word.length <= VALUE_LENGTH_MAX && word_as_real(word, number) && isfinite(*number);
}

/* Appends a number as it was spelled, but with a point for a decimal comma. */
static void append_spelled(char *string, size_t size, const char *before, Text number)
{
    size_t used = strlen(string);
    snprintf(string + used, size - used, "%s%.*s", before, (int)number.length, number.bytes);
    for (char *comma = strchr(string + used, ','); comma; comma = strchr(comma, ','))
        *comma = '.';
}

static Status read_cell_size(const RasterFile *raster, Key key, double *size)
{
    if (has(raster, key) && is_finite_number(raster->header[key].text, size) && is_cell_size(*size))
        return STATUS_OK;
    return refuse_value(raster, key, "a number from 1e-40 to 1e40");
}

static Status place_esri(const RasterFile *raster, Georeference *place)
{
    static const Key rivals[][2] = {
        {XLLCORNER, XLLCENTER}, {YLLCORNER, YLLCENTER}, {CELLSIZE, DX}, {CELLSIZE, DY}};
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        if (has(raster, rivals[i][0]) && has(raster, rivals[i][1]))
            return job_fail_at(raster->rows->job, STATUS_AMBIGUOUS,
                               token_line(&raster->header[rivals[i][1]]),
                               "the header has both `%s` and `%s`. Keep one.",
                               key_names[rivals[i][0]], key_names[rivals[i][1]]);
    double numbers[KEYS] = {0};
    char *lines = place->esri_lines;
    for (Key key = XLLCORNER; key <= DY; key++) {
        if (!has(raster, key))
            continue;
        if (!is_finite_number(raster->header[key].text, &numbers[key]))
            return refuse_value(raster, key, "a number");
        append_spelled(lines, sizeof place->esri_lines, key_names[key], text_of(" "));
        append_spelled(lines, sizeof place->esri_lines, "", raster->header[key].text);
        append_spelled(lines, sizeof place->esri_lines, "", text_of("\n"));
    }
    bool is_square = has(raster, CELLSIZE);
    if (!is_square && !has(raster, DX) && !has(raster, DY))
        return STATUS_OK;
    double width = 0, height = 0;
    TRY(read_cell_size(raster, is_square ? CELLSIZE : DX, &width));
    TRY(read_cell_size(raster, is_square ? CELLSIZE : DY, &height));
    MapPoint corner = {
        has(raster, XLLCENTER) ? numbers[XLLCENTER] - width / 2 : numbers[XLLCORNER],
        has(raster, YLLCENTER) ? numbers[YLLCENTER] - height / 2 : numbers[YLLCORNER],
    };
    georeference_set_cell_size(place, width, height);
    georeference_set_lower_left(place, corner, raster->height);
    return STATUS_OK;
}

/* Degrees, minutes and seconds, as in 45:30:15.5S. The second of `hemispheres` is negative. */
static bool read_angle(Text text, const char *hemispheres, double *angle)
{
    double parts_a_degree = 1;
    *angle = 0;
    do {
        double part = 0;
        if (!real_take(&text, &part) || !(part >= 0 && part <= (parts_a_degree == 1 ? 360 : 60)))
            return false;
        *angle += part / parts_a_degree;
        parts_a_degree *= 60;
    } while (parts_a_degree <= 3600 && text_take_prefix(&text, ":"));
    if (text.length != 1 || !is_one_of(to_lower(text.bytes[0]), hemispheres))
        return false;
    if (to_lower(text.bytes[0]) == hemispheres[1] && *angle > 0)
        *angle = -*angle;
    return true;
}

/* Across the antimeridian the east edge has the lesser longitude, so it is moved a turn further. */
static Status read_bounds(const RasterFile *raster, double bounds[KEYS])
{
    bool has_angle = false;
    for (Key key = NORTH; key <= WEST; key++) {
        Text text = raster->header[key].text;
        bool is_latitude = key == NORTH || key == SOUTH;
        if (has(raster, key) && is_finite_number(text, &bounds[key]))
            continue;
        if (!has(raster, key) || !read_angle(text, is_latitude ? "ns" : "ew", &bounds[key]))
            return refuse_value(raster, key,
                                is_latitude ? "a number, or a latitude such as 45:30:15N"
                                            : "a number, or a longitude such as 9:30:15W");
        has_angle = true;
    }
    bool fits_the_globe =
        bounds[NORTH] <= 90 && bounds[SOUTH] >= -90 && bounds[WEST] <= 180 && bounds[EAST] >= -180;
    bool are_degrees = has_angle || (fits_the_globe && bounds[WEST] > 0 && bounds[EAST] < 0);
    if (are_degrees && bounds[EAST] <= bounds[WEST])
        bounds[EAST] += 360;
    return STATUS_OK;
}

static Status place_grass(const RasterFile *raster, Georeference *place)
{
    double bounds[KEYS] = {0};
    TRY(read_bounds(raster, bounds));
    double dx = (bounds[EAST] - bounds[WEST]) / (double)raster->width;
    double dy = (bounds[NORTH] - bounds[SOUTH]) / (double)raster->height;
    if (!is_cell_size(dx))
        return refuse_value(raster, EAST, "beyond `west`, by 1e-40 to 1e40 a cell");
    if (!is_cell_size(dy))
        return refuse_value(raster, NORTH, "beyond `south`, by 1e-40 to 1e40 a cell");
    georeference_set_cell_size(place, dx, dy);
    place->left = bounds[WEST];
    place->top = bounds[NORTH];
    place->bottom = bounds[SOUTH];
    return STATUS_OK;
}

static Status read_no_data(RasterFile *raster, Georeference *place)
{
    Key key = raster->is_grass ? NULL_VALUE : NODATA;
    Text word = has(raster, key) ? raster->header[key].text
                                 : text_of(raster->is_grass ? "*" : ESRI_NO_DATA);
    raster->no_data_word = word;
    if (word_as_real(word, &raster->meanings.no_data)) {
        if (has(raster, key) && word.length < sizeof place->no_data)
            append_spelled(place->no_data, sizeof place->no_data, "", word);
        return STATUS_OK;
    }
    raster->meanings.no_data = NAN;
    /* No value could be spelled so, and the number that was meant would be crossed. */
    bool is_word = word.length > 0;
    for (size_t i = 0; i < MIN(word.length, (size_t)VALUE_LENGTH_MAX); i++)
        is_word &= !is_one_of(word.bytes[i], " \t,;");
    return is_word ? STATUS_OK : refuse_value(raster, key, "one number or word");
}

static Status use_header(RasterFile *raster)
{
    /* Each format's own would be lost in a header of the other. */
    Key foreign = raster->is_grass ? NODATA : NULL_VALUE;
    if (has(raster, foreign))
        return job_fail_at(raster->rows->job, STATUS_MALFORMED,
                           token_line(&raster->header[foreign]),
                           "in this kind of header, no-data is named by `%s`, not `%s`.",
                           key_names[raster->is_grass ? NULL_VALUE : NODATA], key_names[foreign]);
    Georeference *place = &raster->rows->georeference;
    TRY(read_side(raster, raster->is_grass ? COLS : NCOLS, &raster->width));
    TRY(read_side(raster, raster->is_grass ? ROWS : NROWS, &raster->height));
    TRY(raster->is_grass ? place_grass(raster, place) : place_esri(raster, place));
    TRY(read_no_data(raster, place));
    raster->is_whole = has(raster, TYPE) && text_equals_any_case(raster->header[TYPE].text, "int");
    raster->multiplier = 1;
    if (has(raster, MULTIPLIER) &&
        !is_finite_number(raster->header[MULTIPLIER].text, &raster->multiplier))
        return refuse_value(raster, MULTIPLIER, "a number");
    return STATUS_OK;
}

/* To 15 digits, so that 3 times 0.1 is the 0.3 of a legend. */
static double multiply(double number, double multiplier)
{
    char digits[32];
    double product = number * multiplier, rounded = 0;
    snprintf(digits, sizeof digits, "%.15g", product);
    return real_read(text_of(digits), &rounded) ? rounded : product;
}

/* CELL_UNKNOWN if it is to be refused. */
static inline Meaning meaning_of_number(const RasterFile *raster, double number)
{
    if (raster_is_no_data(&raster->meanings, number))
        return raster_meaning_of_no_data(&raster->meanings);
    if (raster->multiplier != 1)
        number = multiply(number, raster->multiplier);
    if (raster->is_whole && number != floor(number))
        return (Meaning){CELL_UNKNOWN, 1};
    return raster_meaning_of_data(&raster->meanings, number);
}

static bool is_nan(Text word)
{
    static const char *const nans[] = {"nan",      "-nan",    "+nan", "1.#qnan",
                                       "-1.#qnan", "-1.#ind", NULL};
    return word_is_among(word, nans);
}

/* Windows prints -nan(ind), whose brackets would be tokens of their own. */
static void skip_kind_of_nan(Tokenizer *tokens)
{
    Text rest = text_between(tokens->next, tokens->end);
    if (is_nan(tokens->token.text) && text_take_prefix(&rest, "(ind)"))
        tokens->next = rest.bytes;
}

static Meaning meaning_of_word(const RasterFile *raster, Text word)
{
    double number = 0;
    if (word_as_real(word, &number))
        return meaning_of_number(raster, number);
    Text marker = raster->no_data_word;
    bool is_marker = word.length == marker.length && !memcmp(word.bytes, marker.bytes, word.length);
    return is_marker || is_nan(word) || (raster->is_grass && text_equals(word, "*"))
               ? (Meaning){CELL_EMPTY, 1}
               : legend_word(raster->meanings.legend, word);
}

static Status refuse_cell(const RasterFile *raster, const Token *token)
{
    Job *job = raster->rows->job;
    double number = 0;
    bool is_data =
        word_as_real(token->text, &number) && !raster_is_no_data(&raster->meanings, number);
    number = multiply(number, raster->multiplier);
    if (is_data && raster->is_whole && number != floor(number))
        return job_fail_at(job, STATUS_AMBIGUOUS, token_position(token),
                           "the value %.15g has a fraction, which GRASS would cut off under the "
                           "header's `type: int`. Remove that line, or write whole numbers.",
                           number);
    if (is_data && raster->multiplier != 1)
        return job_fail_at(job, STATUS_INVALID, token_position(token),
                           "%s times the header's multiplier is %.15g, which is neither a cell nor "
                           "a cost. Give it a meaning in `legend`.",
                           text_quote(token->text).string, number);
    return raster_refuse_value(&raster->meanings, raster->rows, token->text, token_position(token));
}

/* The fast path: plain numbers between spaces, up to the end of the row or the line. */
static Status take_numbers(RasterFile *raster)
{
    Tokenizer *tokens = &raster->tokens;
    GridRows *rows = raster->rows;
    for (size_t count = CELLS_A_BATCH; count == CELLS_A_BATCH;) {
        Meaning cells[CELLS_A_BATCH];
        size_t most = MIN(raster->width - rows->column, (size_t)CELLS_A_BATCH);
        for (count = 0; count < most; count++) {
            double number = 0;
            const char *after = take_plain_number(tokens->next, tokens->end, ' ', &number);
            if (!after || (cells[count] = meaning_of_number(raster, number)).kind == CELL_UNKNOWN)
                break;
            tokens->next = after;
        }
        TRY(grid_rows_add_meanings(rows, cells, count));
    }
    return STATUS_OK;
}

static void note_comma(RasterFile *raster, const Token *value)
{
    if (raster->has_decimal_comma || !memchr(value->text.bytes, ',', value->text.length))
        return;
    if (raster->first_comma.kind == TOKEN_END)
        raster->first_comma = *value;
    raster->has_decimal_comma = !may_be_thousands(value->text);
}

/* GIS programs write decimal commas in some countries, and spreadsheets group thousands. */
static Status check_commas(const RasterFile *raster)
{
    const Token *first = &raster->first_comma;
    if (first->kind == TOKEN_END)
        return STATUS_OK;
    bool has_point = memchr(raster->values.bytes, '.', raster->values.length) != NULL;
    if (raster->has_decimal_comma && !has_point)
        return STATUS_OK;
    return job_fail_at(raster->rows->job, STATUS_AMBIGUOUS, token_position(first),
                       "the comma in %s may mark thousands or decimals%s. Write numbers with a "
                       "point, and without grouping.",
                       text_quote(first->text).string,
                       has_point ? ", since the values have points too" : "");
}

static Status read_value(RasterFile *raster, unsigned separator)
{
    GridRows *rows = raster->rows;
    const Token *token = &raster->tokens.token;
    if (rows->height == raster->height)
        return job_fail_at(rows->job, STATUS_INVALID, token_position(token),
                           "%s follows the last of the header's %zu rows of %zu values.",
                           text_quote(token->text).string, raster->height, raster->width);
    if (token->gap.punctuation > (separator & GAP_PUNCTUATION ? 1 : 0))
        return grid_rows_refuse_blank(rows, token);
    note_comma(raster, token);
    Meaning cell = meaning_of_word(raster, token->text);
    if (cell.kind == CELL_UNKNOWN)
        return refuse_cell(raster, token);
    if (cell.kind == CELL_EMPTY)
        skip_kind_of_nan(&raster->tokens);
    TRY(grid_rows_add_meanings(rows, &cell, 1));
    TRY(take_numbers(raster));
    return rows->column == raster->width ? grid_rows_end_row(rows, token_line(token)) : STATUS_OK;
}

static Status read_values(RasterFile *raster)
{
    GridRows *rows = raster->rows;
    Tokenizer *tokens = &raster->tokens, ahead = *tokens;
    /* A spreadsheet saves the values with commas between them; else a comma is a decimal one. */
    ahead.end = ahead.next + MIN(ahead.end - ahead.next, 256);
    GridLine first;
    TRY(grid_line_survey(&ahead, rows, true, &first));
    if (first.separator != GAP_COMMA)
        TRY(tokenizer_allow_decimal_commas(tokens));
    tokens->spans_lines = true;
    raster->values = text_between(tokens->token.gap.start, tokens->end);
    while (tokens->token.kind != TOKEN_END) {
        if (tokens->token.kind != TOKEN_LINE_END)
            TRY(read_value(raster, first.separator));
        TRY(tokenizer_next(tokens));
    }
    if (rows->height == raster->height)
        return check_commas(raster);
    return job_fail_at(rows->job, STATUS_MALFORMED, token_line(&tokens->token),
                       "the raster is cut short: it ends after %zu values, but its header "
                       "declares %zu rows of %zu.",
                       rows->height * raster->width + rows->column, raster->height, raster->width);
}

static Status read_raster(RasterFile *raster)
{
    TRY(use_header(raster));
    raster->meanings.are_scaled = raster->multiplier != 1;
    TRY(raster_values_start(&raster->meanings, raster->rows));
    return read_values(raster);
}

bool grid_raster_is_header_line(Text line)
{
    Token word = {.text = {line.bytes, 0}};
    while (word.text.length < line.length && is_letter(*text_end(word.text)))
        word.text.length++;
    return key_of(&word) == NCOLS || key_of(&word) == NORTH;
}

Status grid_raster_read(const Tokenizer *tokens, GridRows *rows, bool *is_raster)
{
    *is_raster = false;
    if (key_of(&tokens->token) == KEYS)
        return STATUS_OK;
    RasterFile raster = {.tokens = *tokens, .rows = rows};
    TRY(read_header(&raster));
    /* One key alone may be a title, and so may `rows` and `cols`. */
    size_t esri_keys = 0;
    for (Key key = NCOLS; key <= NODATA; key++)
        esri_keys += has(&raster, key) && key != DX && key != DY;
    raster.is_grass = has(&raster, NORTH) && has(&raster, SOUTH) && has(&raster, EAST);
    *is_raster =
        raster.is_grass || (esri_keys >= 2 && (has(&raster, NCOLS) || has(&raster, NROWS)));
    return *is_raster ? read_raster(&raster) : STATUS_OK;
}
