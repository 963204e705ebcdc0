#include "server/api/oranges/terrain_value.h"

Status value_terrain_grid(Value *value, GivenTerrain *given)
{
    if (given->grid.is_given)
        return options_refuse(value->job, "grid",
                              "The grid is given twice, in the query and as the body. Drop one.");
    return given_grid_take(value, GRID_OF_ORANGES, given->legend || given->costs, &given->grid);
}

static Status read_word(Value *value, Text token, Word *word, Text *text)
{
    *text = token;
    if (!text_starts_with(token, "\""))
        return STATUS_OK;
    if (!word_from_token(token, word))
        return value_fail(value, "holds %s, which is no key or value of a legend.",
                          text_quote(token).string);
    *text = word_text(word);
    return STATUS_OK;
}

static Status blame(const Value *value, Status status)
{
    return status_blames_input(status) ? value_blame(value) : status;
}

static Status read_object(Value *value, void *legend)
{
    Scanner *scanner = value->scanner;
    Container object = scanner_enter(scanner);
    for (;;) {
        bool more = false;
        TRY(scanner_next(scanner, &object, &more));
        if (!more)
            return STATUS_OK;
        Text key, meaning;
        Word words[2];
        TRY(scanner_name(scanner, &key));
        TRY(scanner_value(scanner, &meaning));
        TRY(read_word(value, key, &words[0], &key));
        TRY(read_word(value, meaning, &words[1], &meaning));
        TRY(blame(value, legend_add(value->job, legend, key, meaning)));
    }
}

static Status read_list(Value *value, Legend *legend)
{
    Buffer storage = {0};
    Text list;
    Status status = value_text(value, &storage, &list);
    if (status == STATUS_OK)
        status = blame(value, legend_add_list(value->job, legend, list));
    buffer_free(value->job, &storage);
    return status;
}

Status value_terrain_legend(Value *value, GivenTerrain *given)
{
    TRY(legend_start(value->job, &given->legend));
    bool is_json = value->source == FROM_JSON;
    /* In a query, a brace before a colon is a key. */
    bool is_object =
        is_json ? scanner_peek(value->scanner) == '{'
                : text_starts_with(value->text, "{") && !text_starts_with(value->text, "{:");
    if (is_json && !is_object && scanner_peek(value->scanner) != '"')
        return value_fail_expecting(value, "an object such as {\"#\": \"empty\", \"other\": 1}");
    TRY(is_object ? value_as_json(value, read_object, given->legend)
                  : read_list(value, given->legend));
    return legend_has_keys(given->legend) ? STATUS_OK : value_fail(value, "has no key.");
}

Status value_terrain_costs(Value *value, GivenTerrain *given)
{
    return value_boolean(value, &given->costs);
}

bool given_terrain_has_legend(Job *job, const GivenTerrain *given, const Legend *legend)
{
    if (given->legend)
        return legend_has_same_keys(given->legend, legend);
    Legend *usual = NULL;
    bool is_usual = legend_start(job, &usual) == STATUS_OK &&
                    legend_add_list(job, usual, text_of("0:empty,1:fresh,2:rotten")) == STATUS_OK &&
                    legend_has_same_keys(usual, legend);
    legend_free(job, usual);
    return is_usual;
}

static bool any_counts_from_end(const GivenPlaces *places)
{
    for (size_t i = 0; i < places->count; i++)
        if (places->items[i].row < 0 || places->items[i].col < 0)
            return true;
    return false;
}

Status given_terrain_read(GivenTerrain *given, const GivenPlaces *sources,
                          const GivenPlaces *targets, Terrain *terrain)
{
    if (given->costs) {
        TRY(legend_start(given->grid.kept.value.job, &given->legend));
        given->legend->numbers_are_costs = true;
    }
    if (given->legend)
        legend_finish(given->legend);
    GridOptions options = {
        GRID_OF_ORANGES,
        given->legend,
        .names_place = sources->count || targets->count,
        .names_place_from_end = any_counts_from_end(sources) || any_counts_from_end(targets),
    };
    GridReading grid;
    TRY(given_grid_read(&given->grid, options, &grid));
    *terrain = grid.terrain;
    return STATUS_OK;
}

void given_terrain_free(Job *job, GivenTerrain *given)
{
    given_grid_free(job, &given->grid);
    legend_free(job, given->legend);
}
