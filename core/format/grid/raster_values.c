#include "core/format/grid/raster_values.h"

#include "core/base/real.h"

#include <stdio.h>
#include <stdlib.h>

bool raster_mark_read(Text text, double *mark)
{
    if (real_read(text, mark))
        return true;
    bool is_negative = text_take_prefix(&text, "-");
    bool is_infinite = text_equals_any_case(text, "inf") || text_equals(text, "1.#INF");
    *mark = !is_infinite ? NAN : is_negative ? -INFINITY : INFINITY;
    return is_infinite || text_equals_any_case(text, "nan") || text_equals(text, "1.#QNAN");
}

static bool are_floats(const LegendKeys *list)
{
    for (size_t i = 0; i < list->count; i++)
        if ((float)list->keys[i].low != list->keys[i].low ||
            (float)list->keys[i].high != list->keys[i].high)
            return false;
    return true;
}

Status raster_values_start(RasterValues *values, GridRows *rows)
{
    static const BuiltInLegend plain[] = {
        [GRID_OF_LIFE] = {"0:empty,1:fresh", CELLS_OF_LIFE, CAUSE_NONE},
        [GRID_OF_ORANGES] = {"0:empty,1:fresh,2:rotten",
                             "A raster's cell is 0 (empty), 1 (open) or 2 (a source).",
                             CAUSE_NEEDS_LEGEND},
    };
    TRY(grid_rows_default_legend(rows, &plain[rows->kind]));
    const Legend *legend = values->legend = rows->legend;
    values->keys_need_rounding = !are_floats(&legend->numbers) || !are_floats(&legend->ranges);
    for (size_t i = 0; i < legend->numbers.count && !legend->built_in && !values->are_scaled; i++) {
        const LegendKey *key = &legend->numbers.keys[i];
        values->no_data_has_key |=
            raster_is_no_data(values, key->low) && key->meaning.kind != CELL_EMPTY;
    }
    return STATUS_OK;
}

static int compare_as_floats(const void *number, const void *key)
{
    double value = *(const double *)number;
    const LegendKey *range = key;
    return (value > (float)range->high) - (value < (float)range->low);
}

const LegendKey *raster_find_as_float(const Legend *legend, double number)
{
    /* A whole number may be from a raster of integers, where its neighbours are other values. */
    if ((float)number != number || (number == floor(number) && fabs(number) < 0x1p53))
        return NULL;
    const LegendKeys *lists[] = {&legend->numbers, &legend->ranges};
    const LegendKey *key = NULL;
    for (size_t i = 0; i < COUNT_OF(lists) && !key; i++)
        if (lists[i]->count)
            key = bsearch(&number, lists[i]->keys, lists[i]->count, sizeof *key, compare_as_floats);
    return key;
}

Status raster_refuse_value(const RasterValues *values, const GridRows *rows, Text word, Position at)
{
    double number = 0;
    if (word_as_real(word, &number) && raster_is_no_data(values, number))
        return job_fail_at(rows->job, STATUS_AMBIGUOUS, at,
                           "%s is the raster's no-data, which is empty, but the legend gives it "
                           "another meaning. Remove that key, or name another no-data value in "
                           "the header.",
                           text_quote(word).string);
    legend_refuse(rows->job, values->legend, word, at);
    return grid_rows_name_cell(rows);
}

/* NaN and infinity mean what their names do in a raster of text. */
static inline Meaning meaning_of(const RasterValues *values, double number)
{
    if (raster_is_no_data(values, number))
        return raster_meaning_of_no_data(values);
    if (isfinite(number))
        return raster_meaning_of_data(values, number);
    return isnan(number) ? (Meaning){CELL_EMPTY, 1} : legend_word(values->legend, text_of("inf"));
}

/* A float is spelled as a GIS shows it, which is also a key that would cover it. */
static Status refuse_number(const RasterValues *values, const GridRows *rows, double number)
{
    ExactText text;
    double read = 0;
    snprintf(text.string, sizeof text.string, "%.7g", number);
    if (values->are_integers || !real_read(text_of(text.string), &read) || (float)read != number)
        text = exact_text(number);
    return raster_refuse_value(values, rows, text_of(text.string), (Position){0});
}

Status raster_add_numbers(const RasterValues *values, GridRows *rows, const double *numbers,
                          size_t count)
{
    for (size_t done = 0; done < count; done += CELLS_A_BATCH) {
        Meaning cells[CELLS_A_BATCH];
        size_t batch = MIN(count - done, (size_t)CELLS_A_BATCH), known = 0;
        while (known < batch &&
               (cells[known] = meaning_of(values, numbers[done + known])).kind != CELL_UNKNOWN)
            known++;
        TRY(grid_rows_add_meanings(rows, cells, known));
        if (known < batch)
            return refuse_number(values, rows, numbers[done + known]);
    }
    return STATUS_OK;
}
