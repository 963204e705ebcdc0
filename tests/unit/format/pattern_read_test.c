#include "tests/support/patterns.h"
#include "tests/support/test_job.h"

#include <inttypes.h>
#include <string.h>

#define GLIDER "1,0 2,1 0,2 1,2 2,2"
#define HEADER "x = 3, y = 3, rule = B3/S23\n"
#define RUNS "bo$2bo$3o!"
#define NBSP "\xC2\xA0"

static Status list_cells(Job *job, void *list, Point start, int64_t length, uint8_t state)
{
    (void)state;
    for (int64_t i = 0; i < length; i++)
        TRY(buffer_printf(job, list, " %" PRId64 ",%" PRId64, start.x + i, start.y));
    return STATUS_OK;
}

typedef struct {
    const char *file, *cells;
    const char *rule; /* As read, if not B3/S23. */
    const char *replacement;
    int generation;
} Reading;

static const Reading readings[] = {
    /* RLE as it is saved */
    {.file = HEADER RUNS, GLIDER},
    {.file = "#N Glider\r\n#C caf\xE9\r\nx=3,y=3,rule=b3/s23\r\nbob$2bo$3o!", GLIDER},
    {.file = "\xEF\xBB\xBFX = 3 Y = 3\rbo$2bo$\r3o!\x1A", GLIDER},
    {.file = "x = 2, y = 13\n2o12$bo!\n", "0,0 1,0 1,12"},
    {.file = "x = 1, y = 1\n" RUNS, GLIDER},
    {.file = "x = 99, y = 99\n" RUNS, GLIDER},
    {.file = "x = -9, y = 99999999999999999999999\n" RUNS, GLIDER},
    {.file = "x = 3, y = 3, h = 0, rule = 23/36, v = 0, color = red,\n" RUNS, GLIDER, "B36/S23"},
    {.file = "x = 3, y = 3\nrule = B36 / S23\n" RUNS, GLIDER, "B36/S23"},
    {.file = "x = 3, y = 3, rule = Day & Night\n" RUNS, GLIDER, "B3678/S34678"},
    {.file = "x = 3, y = 3, rule = MAPAAD//w==\n" RUNS, GLIDER, "MAPAAD//w"},
    {.file = "x = 3, y = 3, rule =\n" RUNS, GLIDER},
    {.file = "#r 23/36\nx = 3, y = 3\n" RUNS, GLIDER, "B36/S23"},
    {.file = "#r 23/36\n" HEADER RUNS, GLIDER},
    {.file = "#rB36/S23\n" RUNS, GLIDER, "B36/S23"},
    {.file = "#R b36s23\n#R 3 4\n#R-pentomino\n#Rotated\n" RUNS, GLIDER, "B36/S23"},
    {.file = "#R HighLife\n" RUNS, GLIDER, "B36/S23"},
    {.file = "x = 3, y = 3, rle = B36/S23\n" RUNS, GLIDER, "B36/S23"},
    {.file = "x = 3, y = 3, rulestring = HighLife\n" RUNS, GLIDER, "B36/S23"},
    {.file = "x = 3, y = 3, rule = 23/36/2\n" RUNS, GLIDER, "B36/S23"},
    {.file = "x = 3, y = 3, rule = B36/S23/C2\n" RUNS, GLIDER, "B36/S23"},
    {.file = "#Life 1.05\n#P 4 5\n#R -22 -57\n" HEADER RUNS, GLIDER},
    {.file = HEADER "xoy!", "0,0 1,0 2,0"},
    {.file = HEADER ".A$2.A$3A!", GLIDER},
    {.file = HEADER "#C a\nbo$\n#C b!\n2\nbo$3o!", GLIDER},
    {.file = "x = 13, y = 1\n1\r\n 2bo!", "12,0"},
    {.file = HEADER RUNS " A glider!\n#C x = 3, y = 3\nmore, 3o$o!", GLIDER},
    {.file = HEADER RUNS "\n#C Later it looks like this:\n" HEADER "3o!", GLIDER},
    {.file = HEADER "bo$2bo$3o\n", GLIDER},
    {.file = HEADER "3o$$o\n", "0,0 1,0 2,0 0,2"},
    {.file = HEADER "3o$$bo", "0,0 1,0 2,0 1,2"},
    {.file = HEADER "bo$2bo$3o2!", GLIDER},
    {.file = "bbbbbbbbbo\nbbbbbbbbbo", "9,0 19,0"},
    {.file = "xq4_153\n" HEADER RUNS, GLIDER},
    {.file = "x = 0, y = 0\n!", ""},
    {.file = "2o$obo!\n", "0,0 1,0 0,1 2,1"},
    {.file = "bo$2bo$3o", GLIDER},
    {.file = "A glider:\n\n" RUNS, GLIDER},
    {.file = "#CXRLE Pos=-7,3 Gen=10\n" HEADER "2o!", "-7,3 -6,3", .generation = 10},
    {.file = "#CXRLE Gen = 1 Pos = 4611686018427387903, 0\no!",
     "4611686018427387903,0",
     .generation = 1},
    {.file = "x = 6, y = 1, rule = LifeHistory\n.ABCDE!", "1,0 3,0 5,0", .replacement = "Life"},
    /* RLE as it is pasted */
    {.file = " #C pasted\n\t" HEADER "  bo$2bo$\n\n  3o!\n", GLIDER},
    {.file = NBSP "x" NBSP "= 3, y = 3, rule = B3/S23" NBSP "\n" NBSP "bo$" NBSP "2bo$3o!", GLIDER},
    {.file = "> " HEADER "> bo$2bo$\n> 3o!\n", GLIDER},
    {.file = "Found it!\nCode: Select all\n[code]" HEADER RUNS "[/code]", GLIDER},
    {.file = "```rle\n" HEADER RUNS "\n```\n", GLIDER},
    {.file = "#C found in\n1970.\n" HEADER RUNS, GLIDER},
    {.file = "x = 3, y = 3, rule = B36/S23 bo$2bo$ 3o!", GLIDER, "B36/S23"},
    {.file = "x = 3, y = 3 " RUNS, GLIDER},
    /* Finite grids, and a rule that replaces the file's */
    {.file = "x = 3, y = 3, rule = B3/S23:T8,6\no!", "-1,-1", "B3/S23:T8,6"},
    {.file = "x = 3, y = 30, rule = B3/S23:P8,6\no!", "-4,-3", "B3/S23:P8,6"},
    {.file = "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:T8\no!", "0,0", "B3/S23:T8,8"},
    {.file = "x = 3, y = 3, rule = Mine:T8,6\no!", "-1,-1", "B2/S:T8,6", "B2/S"},
    {.file = "x = 3, y = 3, rule = B3/S23:K8*,6\no!", "-1,-1", "B2/S:P4,4", "B2/S:P4,4"},
    {.file = "x = 2, y = 1, rule = LifeHistory\nBC!", "1,0", "B2/S", "B2/S"},
    {.file = "O..\n...\n", "-1,-1", "B3/S23:P3,2", "B3/S23:P3,2"},
    {.file = "xs4_33", "-1,-1 0,-1 -1,0 0,0", "B3/S23:T2,2", "B3/S23:T2"},
    /* Plaintext */
    {.file = "[code].O\n..O\nOOO[/code]", GLIDER},
    {.file = "  .O\n" NBSP " ..O\n\t  OOO", GLIDER},
    {.file = "!Name: Glider\r\n!\r\n.O\r\n..O\r\nOOO", GLIDER},
    {.file = "!two rows apart\n.*\n\n**\n", "1,0 0,2 1,2"},
    {.file = "!an empty first row\n\nO", "0,1"},
    {.file = "\n\n\t.o. \n\t..o\n\tooo\n\n!the end", GLIDER},
    {.file = ".O.\r\r\n..O\r\r\nOOO\r\r\n", GLIDER},
    {.file = "#N Glider\n#\nA small ship\n```\n.O.\n  ..O\n  OOO\n```", GLIDER},
    {.file = ".#.\n..#\n###\n", GLIDER},
    {.file = "## A glider\n#N Glider\n.#\n..#\n###", GLIDER},
    {.file = "A glider\n.X.\n..x\nXXX", GLIDER},
    {.file = "rule = B3/S23\n.O.\n..O\nOOO", GLIDER},
    {.file = "!Rule: B36/S23\n.O.\n..O\nOOO", GLIDER, "B36/S23"},
    {.file = "!Name: Glider\n! rule = Day & Night\n.O.\n..O\nOOO", GLIDER, "B3678/S34678"},
    {.file = "!Rule: HighLife (it has a replicator)\nO", "0,0", "B36/S23"},
    {.file = "!Rule: works in 23/36, and others\nO", "0,0", "B36/S23"},
    {.file = "!Rule: keep to the left and/or right\n!Rule:\n!Rules: B2/S\nO", "0,0"},
    {.file = "!Rule: B2/S:T3,2\nO..\n...", "-1,-1", "B2/S:T3,2"},
    {.file = "!Rule: Mine\nO", "0,0", "B2/S", "B2/S"},
    {.file = "##\n#\n", "0,0 1,0 0,1"},
    {.file = "#\n#\n", "0,0 0,1"},
    {.file = "XX\nX\n", "0,0 1,0 0,1"},
    {.file = "XX\n..\n.X", "0,0 1,0 1,2"},
    /* Life 1.05 and 1.06 */
    {.file = "#Life 1.05\n#D a\n#R 23/36\n#P -1 -1\n.*\n\n*\n#P 9 9\n*",
     "0,-1 -1,0 9,9",
     "B36/S23"},
    {.file = "#Life 1.05\r\n#N\r\n#P\r\n.*\r\n..*\r\n***", GLIDER},
    {.file = "#Life 1.05\n#D a\nwrapped remark\n#r 23/36\n*", "0,0", "B36/S23"},
    {.file = "#R23/36\n#R 23/36\n*", "0,0", "B36/S23"},
    {.file = "#Life1.06\n0 0\n1 0\n", "0,0 1,0"},
    {.file = "# life 1.06\n0 0\n1 0\n", "0,0 1,0"},
    {.file = "#P 5 5\n*", "5,5"},
    {.file = "#Life 1.06\n-4 7\n10\t-2\n\n 11, -2\n-4 7", "10,-2 11,-2 -4,7"},
    {.file = "#Life 1.06\n", ""},
    /* Macrocell */
    {.file = "[M2] (golly 3.3)\n#R B36/S23\n#G 7\n$$$$$$$**$\n*$\n4 0 1 0 2\n",
     "0,0 1,0 0,1",
     "B36/S23",
     .generation = 7},
    {.file = "[M2]\r\n#C a\r\n *$\r\n 4 1 0 0 0\r\n\r\n 5 0 0 0 2", "0,1"},
    {.file = "[M2]\n#R LifeHistory\n1 1 2 4 3\n", "-1,0 0,1", .replacement = "Life"},
    {.file = "[M2]\n#R LifeHistory\n1 0 5 0 0\n2 0 0 1 0\n3 0 0 0 2\n4 0 0 0 3\n",
     "5,7",
     "LifeHistory"},
    {.file = "A cell\n#R B36/S23\n[M2]\n*$\n4 0 0 0 1", "0,1", "B36/S23"},
    {.file = "[M2] (golly 3.3)\n#R B3/S23\n", ""},
    {.file = "xq4_153", "0,0 1,0 2,0 2,1 1,2"},
};

static Status check_reading(Job *job, const void *argument)
{
    const Reading *reading = argument;
    Pattern pattern;
    TRY(read_guarded(job, text_of(reading->file), reading->replacement, &pattern));
    Buffer list = {0};
    Status status = cells_visit_runs(job, &pattern.cells, WHOLE_PLANE, list_cells, &list);
    RuleText rule = rule_text_write(&(RuleSpec){.rule = pattern.rule, .surface = pattern.surface});
    Text cells = text_trim(buffer_text(&list));
    if (status == STATUS_OK &&
        (!text_equals(cells, reading->cells) || pattern.generation != reading->generation ||
         strcmp(rule.string, reading->rule ? reading->rule : "B3/S23") != 0))
        ck_abort_msg("%s\nwas read as %.*s under %s", reading->file, (int)cells.length, cells.bytes,
                     rule.string);
    buffer_free(job, &list);
    pattern_free(job, &pattern);
    return status;
}

TEST(files_read_as_people_save_and_paste_them)
{
    Job *job = test_job();
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        if (check_reading(job, &readings[i]) != STATUS_OK)
            ck_abort_msg("%s\nwas refused: %s", readings[i].file, job->error.detail);
        if (!pattern_file_detect(text_of(readings[i].file)))
            ck_abort_msg("%s\nwas taken for a grid", readings[i].file);
    }
}

TEST(readers_survive_every_fault)
{
    for (size_t i = 0; i < COUNT_OF(readings); i++)
        assert_survives_every_fault(check_reading, &readings[i]);
}

static const struct {
    const char *file;
    Status status;
    Position position;
    const char *words;
} refusals[] = {
    /* No pattern at all */
    {"", STATUS_MALFORMED, {1, 1}, "ends before"},
    {"hello", STATUS_MALFORMED, {1, 1}, "'hello' does not begin"},
    {"good boy!\n", STATUS_MALFORMED, {1, 1}, "does not begin"},
    {"010\n001\n", STATUS_MALFORMED, {1, 1}, "does not begin"},
    {HEADER "a glider!", STATUS_MALFORMED, {2, 1}, "'a'"},
    {"@RULE Mine\n", STATUS_UNSUPPORTED, {1, 1}, "rule table"},
    {"PK\3\4", STATUS_UNSUPPORTED, {1, 1}, "zip"},
    {"\x89PNG\r\n", STATUS_UNSUPPORTED, {1, 1}, "image"},
    {"-- a script\nlocal g = golly()\n3o$o!", STATUS_UNSUPPORTED, {2, 1}, "script"},
    /* Lost line ends */
    {"#C a blinkerx = 3, y = 13o!", STATUS_MALFORMED, {1, 28}, "one line"},
    {"x = 3, y = 13o!", STATUS_MALFORMED, {1, 12}, "one line"},
    {"x = 3, y = 1, rule = B3/S233o!", STATUS_MALFORMED, {1, 22}, "one line"},
    {"!Name: Glider.O...OOOO", STATUS_MALFORMED, {1, 23}, "one line"},
    {"#Life 1.060 11 1", STATUS_MALFORMED, {1, 7}, "one line"},
    {"[M2] (golly 3.3)*$4 0 0 0 1", STATUS_MALFORMED, {1, 18}, "one line"},
    /* Cut short */
    {HEADER, STATUS_MALFORMED, {2, 1}, "cut short"},
    {HEADER "bo$2bo$", STATUS_MALFORMED, {2, 8}, "cut short"},
    {HEADER "bo$2bo$3", STATUS_MALFORMED, {2, 8}, "cut short"},
    {HEADER ".o.\n..o\nooo", STATUS_MALFORMED, {4, 4}, "9 cells of row 1"},
    {HEADER "3o$o$ob", STATUS_MALFORMED, {2, 8}, "cut short"},
    {"[M2]\n*$\n", STATUS_MALFORMED, {3, 1}, "cut short"},
    {"[M2]\n*$\n4 0 0 0 1\n4 1 0 0 0\n", STATUS_MALFORMED, {5, 1}, "node 2"},
    /* Two patterns */
    {"#P 0 0\n3o$\n#P 10 -10\n3o!", STATUS_AMBIGUOUS, {3, 1}, "place of the runs"},
    {HEADER "3o$\n#CXRLE Pos=4,4\no!", STATUS_AMBIGUOUS, {3, 1}, "place of the runs"},
    {HEADER "3o$\n#R 4 4\no!", STATUS_AMBIGUOUS, {3, 1}, "place of the runs"},
    {HEADER RUNS "\n\n" HEADER RUNS, STATUS_AMBIGUOUS, {4, 1}, "second pattern"},
    {HEADER RUNS "#N Next\n#C a\n" HEADER RUNS, STATUS_AMBIGUOUS, {4, 1}, "second pattern"},
    {HEADER RUNS "\n#C The next file\n" HEADER RUNS, STATUS_AMBIGUOUS, {4, 1}, "second pattern"},
    {HEADER RUNS "\nLater:\n" HEADER "3o!\n" HEADER RUNS,
     STATUS_AMBIGUOUS,
     {6, 1},
     "second pattern"},
    {HEADER RUNS HEADER RUNS, STATUS_AMBIGUOUS, {2, 11}, "second pattern"},
    {HEADER "bo$2bo$3o\n" HEADER RUNS, STATUS_MALFORMED, {3, 3}, "one pattern"},
    {RUNS "\n" RUNS, STATUS_AMBIGUOUS, {2, 1}, "second pattern"},
    {"!Name: a\nO\n!Name: b\nO", STATUS_AMBIGUOUS, {3, 1}, "second pattern"},
    {"#Life 1.06\n0 0\n#Life 1.06\n1 1", STATUS_AMBIGUOUS, {3, 1}, "second pattern"},
    {"[M2]\n*$\n4 0 0 0 1\n[M2]\n", STATUS_AMBIGUOUS, {4, 1}, "second pattern"},
    /* RLE */
    {HEADER "bo$2b?$3o!", STATUS_MALFORMED, {2, 6}, "'?'"},
    {"b?$2bo$\n3o$o!", STATUS_MALFORMED, {1, 2}, "'?'"},
    {"width 3, rule B36/S23\n" RUNS, STATUS_MALFORMED, {1, 1}, "'w'"},
    {HEADER "1 2o!", STATUS_MALFORMED, {2, 2}, "splits"},
    {HEADER "0o!", STATUS_MALFORMED, {2, 1}, "count of 0"},
    {HEADER "18446744073709551617o!", STATUS_INVALID, {2, 1}, "2^63"},
    {HEADER "4611686018427387903b2o!", STATUS_INVALID, {2, 21}, "2^62"},
    {HEADER "4611686018427387904$o!", STATUS_INVALID, {2, 21}, "2^62"},
    {HEADER "AB!", STATUS_INVALID, {2, 2}, "state 2"},
    {HEADER "xA!", STATUS_INVALID, {2, 1}, "state 217"},
    {"x = 1, y = 1, rule = LifeHistory\nG!", STATUS_INVALID, {2, 1}, "state 7"},
    {"x = 2, y = 1, rule = JvN29\nAB!", STATUS_UNSUPPORTED, {1, 22}, "von Neumann"},
    {"x = 1, y = 1, rule = B3/S23 (Life)\no!", STATUS_INVALID, {1, 22}, "the rule"},
    {"x = 1, y = 1, rule = B9\no!", STATUS_INVALID, {1, 22}, "the rule 'B9'"},
    {"x = 6, y = 1, rule = B3/S23:P4,4\n6o!", STATUS_INVALID, {0, 0}, "2 live cells"},
    {"x = a, y = 3\no!", STATUS_MALFORMED, {1, 5}, "not a size"},
    {"x = 3, y = 3, B36/S23\no!", STATUS_MALFORMED, {1, 15}, "A header"},
    {HEADER "rule = B2/S\no!", STATUS_AMBIGUOUS, {2, 1}, "second rule"},
    {"#CXRLE Pos=1\n" HEADER RUNS, STATUS_MALFORMED, {1, 12}, "not a position"},
    {"#CXRLE Gen=1,000\n" HEADER RUNS, STATUS_MALFORMED, {1, 12}, "not a generation"},
    /* Pictures and lists */
    {".X.\n..O\n", STATUS_AMBIGUOUS, {2, 3}, "'O' may be a live cell"},
    {"#####\n.O.\n", STATUS_AMBIGUOUS, {2, 2}, "has # for those"},
    {".O.\n###\n", STATUS_AMBIGUOUS, {2, 1}, "'#'"},
    {".O.\n#O.\nOOO", STATUS_AMBIGUOUS, {2, 1}, "a comment or a row"},
    {"#N Glider\n#\n.#.\n", STATUS_AMBIGUOUS, {2, 1}, "a comment or a row"},
    {"!Rule: B2/S\nO\n!Rule: B3/S", STATUS_AMBIGUOUS, {3, 8}, "second rule"},
    {"!Rule: Mine\nO", STATUS_UNSUPPORTED, {1, 8}, "not a name"},
    {"###\n# #\n###", STATUS_MALFORMED, {2, 2}, "' '"},
    {"###\n#.?\n###", STATUS_MALFORMED, {2, 3}, "'?'"},
    {"#Life 1.05\n###\n*", STATUS_AMBIGUOUS, {2, 1}, "'#'"},
    {" O\n  O\nOOO", STATUS_AMBIGUOUS, {2, 1}, "unevenly"},
    {".O.\n  O\nOOO", STATUS_AMBIGUOUS, {2, 1}, "unevenly"},
    {"#Life 1.05\n.*\n  *\n***", STATUS_AMBIGUOUS, {3, 1}, "unevenly"},
    {"#Life 1.05\n#R 23/36\n#R 23/3\n*", STATUS_AMBIGUOUS, {3, 4}, "second rule"},
    {"#Life 1.6\n0 1\n1 0\n", STATUS_MALFORMED, {1, 7}, "not a version"},
    {"#Life 1.06\n1 2 first cell\n", STATUS_MALFORMED, {2, 5}, "not a place"},
    {".O\nby John Conway\n", STATUS_MALFORMED, {2, 1}, "'b'"},
    {"#Life 1.05\n#P 1\n*", STATUS_MALFORMED, {2, 5}, "not a place"},
    {"#Life 1.05\n*\n#P\n*", STATUS_MALFORMED, {3, 3}, "not a place"},
    {"#Life 1.06\n1 2 3\n", STATUS_MALFORMED, {2, 5}, "not a place"},
    {"#Life 1.06\n1.5 2\n", STATUS_MALFORMED, {2, 1}, "not a place"},
    {"#Life 1.06\n#P 1 1\n0 0", STATUS_MALFORMED, {2, 1}, "Life 1.05"},
    {"#Life 1.06\n0 -4611686018427387904", STATUS_INVALID, {2, 1}, "2^62"},
    /* Macrocell */
    {"[M2]\n*$\n4 0 0 0 2\n", STATUS_MALFORMED, {3, 9}, "not among"},
    {"[M2]\n*$\n5 0 0 0 1\n", STATUS_MALFORMED, {3, 9}, "level 3"},
    {"[M2]\n*$\n4 0 0 1\n", STATUS_MALFORMED, {3, 8}, "not a node"},
    {"[M2]\n*********$\n", STATUS_MALFORMED, {2, 9}, "8 by 8"},
    {"[M2]\n$$$$$$$$*\n", STATUS_MALFORMED, {2, 9}, "8 by 8"},
    {"[M2]\n1 0 0 2 0\n", STATUS_INVALID, {2, 7}, "state 2"},
    {"[M2]\n999 0 0 0 0\n", STATUS_INVALID, {2, 1}, "level 999"},
    {"[M2]\n#FRAMES 2 0 2^0\n", STATUS_UNSUPPORTED, {2, 1}, "timeline"},
};

TEST(a_refusal_gives_the_place_and_the_cause)
{
    Job *job = test_job();
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        Pattern pattern;
        Status status = read_guarded(job, text_of(refusals[i].file), NULL, &pattern);
        Position at = job->error.position, expected = refusals[i].position;
        if (status != refusals[i].status || at.line != expected.line ||
            at.column != expected.column || !strstr(job->error.detail, refusals[i].words))
            ck_abort_msg("%s\ngave status %d: %s", refusals[i].file, status, job->error.detail);
    }
}

TEST(no_beginning_of_a_file_is_read_past_its_end)
{
    Job *job = test_job();
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        for (size_t length = 0; length < strlen(readings[i].file); length++) {
            Pattern pattern;
            Status status = read_guarded(job, (Text){readings[i].file, length}, NULL, &pattern);
            if (status >= STATUS_NO_MEMORY)
                ck_abort_msg("%zu bytes of %s gave status %d", length, readings[i].file, status);
            pattern_free(job, &pattern);
        }
    }
}

TEST_EACH(comments_may_be_of_any_length, 2)
{
    Job *job = test_job();
    Buffer file = {0};
    for (int line = 0; line < 30000; line++)
        assert_ok(job, buffer_append_string(job, &file, _i ? "!\n" : "#C a\n"));
    assert_ok(job, buffer_append_string(job, &file, _i ? ".O\n..O\nOOO" : HEADER RUNS));
    assert_ok(job, buffer_append(job, &file, "", 1));
    assert_ok(job, check_reading(job, &(Reading){.file = file.bytes, GLIDER}));
    buffer_free(job, &file);
}

TEST(grids_are_not_taken_for_pattern_files)
{
    static const char *const grids[] = {
        "",
        "010\n001\n111\n",
        "0,1,0\r\n0,0,1",
        "1.0e+00 0.0e+00",
        "# x = 3, y = 3\n#N Glider\n0 1\n1 0\n",
        "#Life board\n01\n",
        "My board, No. 1!\nA;B;O\n0;1;0\n",
        "x,y\n0,1\n",
        "####\nTRUE,FALSE\n",
        "x\n0\n1\n",
        "rule = B3/S23\n0,1\n",
        "[\n\".#.\"\n]",
        "ylem\n0 1\n",
        "x = [[0,1],[1,0]]",
        "x = np.array([[0, 1]], dtype=int)",
        "x = 0 1 0\n",
        "board = [\n  [true, false],\n  [false, true]\n]",
        "type octile\nheight 1\nwidth 2\nmap\n..\n",
    };
    for (size_t i = 0; i < COUNT_OF(grids); i++)
        ck_assert_msg(!pattern_file_detect(text_of(grids[i])), "%s is no pattern", grids[i]);
}

TEST(a_picture_that_may_have_been_joined_is_ambiguous)
{
    Job *job = test_job();
    assert_status(job, pattern_file_check_line_ends(job, text_of(".O...OOOO")), STATUS_AMBIGUOUS);
    assert_detail_has(job, "joined");
    assert_ok(job, pattern_file_check_line_ends(job, text_of("OOO\n")));
    assert_ok(job, pattern_file_check_line_ends(job, text_of(RUNS)));
}
