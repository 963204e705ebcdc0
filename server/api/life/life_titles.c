#include "server/api/life/life_titles.h"

#include "server/api/life/life_output.h"
#include "server/api/title_options.h"

/* A rule that Grove knows and does not run would be lost like any other. */
static SettingVerdict judge_rule(Job *job, Text text, const LifeInput *input)
{
    if (text_equals_any_case(text, input->pattern.rule.name))
        return setting_verdict(true);
    RuleBook book = {.library = input->book.library};
    RuleSpec spec;
    Status status = rule_text_read_in(job, &book, text, &spec);
    if (status != STATUS_OK)
        return status == STATUS_UNSUPPORTED && job->error.cause != CAUSE_UNKNOWN_RULE
                   ? SETTING_LOST
                   : SETTING_INVALID;
    bool same = spec.surface.topology == TOPOLOGY_INFINITE
                    ? strcmp(spec.rule.name, input->pattern.rule.name) == 0
                    : strcmp(rule_text_write(&spec).string, life_input_rule(input).string) == 0;
    return setting_verdict(same);
}

typedef struct {
    const LifeInput *input;
    const LifeOutput *output; /* NULL on a route without those options. */
} InForce;

static SettingVerdict judge_input(Job *job, const LifeGiven *title, const LifeInput *input)
{
    Point origin = input->given.origin;
    Rect grid = input->pattern.surface.grid;
    if (title->has_rule)
        return judge_rule(job, word_text(&title->rule_text), input);
    if (title->has_topology)
        return setting_verdict(title->topology == input->pattern.surface.topology);
    if (title->has_size)
        return setting_verdict((title->size.x == grid.width && title->size.y == grid.height) ||
                               (title->size.x == input->board_place.width &&
                                title->size.y == input->board_place.height));
    if (title->has_origin)
        return setting_verdict(title->origin.x == origin.x && title->origin.y == origin.y);
    return SETTING_UNKNOWN;
}

static SettingVerdict judge_output(const LifeOutput *title, const InForce *in_force)
{
    const LifeOutput *output = in_force->output;
    if (title->has_form)
        return setting_verdict(title->form == life_output_form(in_force->input, output));
    return setting_verdict(rect_equals(title->window, output->has_window
                                                          ? output->window
                                                          : in_force->input->pattern.surface.grid));
}

static SettingVerdict judge_margin(const PictureStyle *title, const InForce *in_force)
{
    const LifeOutput *output = in_force->output;
    bool gets_a_little = output->form >= OUTPUT_PNG && !output->style.has_margin &&
                         !output->style.scale &&
                         !life_output_view_is_fixed(in_force->input, output);
    return setting_verdict(!gets_a_little && title->margin == output->style.margin);
}

static SettingVerdict judge(Job *job, const OptionTable *table, const void *tried,
                            const void *context)
{
    const InForce *in_force = context;
    if (table->options == life_input_options)
        return judge_input(job, &((const LifeInput *)tried)->given, in_force->input);
    if (reads_life_output(table))
        return judge_output(tried, in_force);
    if (table->options != picture_options && table->options != life_picture_options)
        return SETTING_UNKNOWN;
    const PictureStyle *title = tried;
    return title->has_margin ? judge_margin(title, in_force)
                             : picture_options_judge(title, &in_force->output->style);
}

static const LifeOutput *output_of(const OptionTable tables[], const LifeInput *input)
{
    for (const OptionTable *table = tables; table->options; table++)
        if (reads_life_output(table))
            return (const void *)((const char *)input + table->offset);
    return NULL;
}

Status life_titles_check(Job *job, const OptionTable tables[], LifeInput *input)
{
    LifeGiven *given = &input->given;
    if (input->form == INPUT_PATTERN)
        TRY(pattern_file_keep_titles(job, given->file, &given->board.titles));
    InForce in_force = {input, output_of(tables, input)};
    Status status = title_options_check(job, &given->board.titles,
                                        (OptionsInForce){tables, input, judge, &in_force});
    if (!status_blames_input(status) || given->file_is_body)
        return status;
    return job_point_at(job, input->form == INPUT_PATTERN ? "/pattern" : "/board");
}

Status life_titles_check_part(Job *job, const RuleBook *book, Text file, const Pattern *alone,
                              uint64_t generations)
{
    static const OptionTable tables[] = {{life_input_options, 0, sizeof(LifeInput)}, {0}};
    LifeInput part = {.pattern = *alone,
                      .generations = generations,
                      .form = INPUT_PATTERN,
                      .book.library = book->library,
                      .given.file = file};
    Status status = life_titles_check(job, tables, &part);
    titles_free(job, &part.given.board.titles);
    return status;
}
