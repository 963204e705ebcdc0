/* Grids of any characters and numbers: legends, costs, mazes, maps and rasters. */
#include "tests/support/random.h"
#include "tests/support/terrain_text.h"
#include "tests/support/test_job.h"

#include <stdio.h>
#include <stdlib.h>

#define GAME "#:empty,@:rotten,>:target,~:5,.:fresh"
#define OPEN "#:empty,@:rotten,other:fresh"
#define ESRI "ncols 2\nnrows 2\n"
#define GRASS "north: 40\nsouth: 10\neast: 60\nwest: 30\nrows: 2\ncols: 2\n"
#define GRASS_PLACE "xllcorner 30\nyllcorner 10\ncellsize 15\n"
#define MAP "type octile\nheight 1\nwidth 3\nmap\n"

typedef struct {
    const char *text, *cells, *legend;
    bool costs;
} Reading;

static const Reading readings[] = {
    /* Mazes */
    {.text = "###\n#S.\n#.E\n", "###/#S./#.E/"},
    {.text = "\uFEFFMaze 1\r\n\r\n  #S \r\n  .E\r\n\x1A", "#S/.E/"},
    {.text = "```\n# my maze\n#S\n// the rest\n.E\n```", "#S/.E/"},
    {.text = "2 3\n#S#\n..E", "#S#/..E/"},
    {.text = "#,S\n.,E\n", "#S/.E/"},
    {.text = "# # S\n. . E\n", "##S/..E/"},
    {.text = "maze = ['#S', '.E']", "#S/.E/"},
    {.text = "[['#', 'S'], ['.', 'E']]", "#S/.E/"},
    {.text = "#S\n.E\n", "#S/.E/", .costs = true},
    /* Characters */
    {.text = "@~.>\n.##.\n", "S5 .E/.##./", GAME},
    {.text = "Level one\n#####\n#@ \"#\n#(%/#\n#####", "#####/#S..#/#...#/#####/", OPEN},
    {.text = "###\n#@#\n# #\n", "###/#S#/#.#/", OPEN},
    {.text = "   \n#@#\n   \n", ".../#S#/.../", OPEN},
    {.text = "# ##\n## @\n", "#.##/##.S/", OPEN},
    {.text = "# . #\n. @ .\n", "#.#/.S./", OPEN},
    {.text = "['###', '# @']", "###/#.S/", OPEN},
    {.text = "\u2588\u00B7\u2588\n\u00B7\U0001F34A\u00B7",
     "#.#/.S./",
     "\u2588:empty,\u00B7:fresh,\U0001F34A:rotten"},
    {.text = " ,\n: \n", "#S/.#/", ",:rotten,::fresh, :empty"},
    {.text = "a;b\nb;b\n", "S2 /2 2 /", "a:rotten,b:2"},
    /* Numbers */
    {.text = "0 -1\n2147483647 0.5\n", "S#/../", "0:rotten,-1:empty,other:fresh"},
    {.text = "4,5,6,7.5\n", "2 S2 ./", "1..6:2,5:rotten,other:fresh"},
    {.text = "-2.5 1e3\n", "#./", "-5..-0.5:empty, 1000.0:FRESH"},
    {.text = "a,b,c\n0,2,0.25\n", "0 2 0.25 /", .costs = true},
    {.text = "1,5;2,5\n3;04\n", "1.5 2.5 /3 4 /", .costs = true},
    {.text = ",0,1\n0,5,6\n1,7,8\n", "5 6 /7 8 /", .costs = true},
    {.text = "Day 15 input\n19\n31\n", ".9 /3 ./", .costs = true},
    {.text = "np.array([[1, 2.5], [3e0, 4.]])", ".2.5 /3 4 /", .costs = true},
    {.text = "S 7 #\nnan -1 inf\n", "S7 #/###/", "S:rotten,-1:empty,other:empty", true},
    {.text = "INF,-inf,Infinity\nNA,null,2\n", "###/##2 /", .costs = true},
    {.text = "inf,nan\n", "9 #/", "inf:9", true},
    {.text = "cost\n2.5\n10\n", "2.5 /10 /", .costs = true},
    {.text = "2\n5 6\n7 8\n", "5 6 /7 8 /", .costs = true},
    {.text = "0.5 1.5 2\n1.5 1.5 3\n0.5 0.5 4\n",
     "0.5 1.5 2 /1.5 1.5 3 /0.5 0.5 4 /",
     .costs = true},
    /* Words and blanks */
    {.text = "Level one\nWall,deep water\nsand,wall\n",
     "#9 /.#/",
     "wall:empty,deep water:9,other:1"},
    {.text = ",,\n,5,\n", "###/#5 #/", "blank:empty", true},
    {.text = "[[true, false]]", "S#/", "1:rotten,0:empty"},
    {.text = "sand\nwall\nsand\n", "./#/./", "wall:empty,other:1"},
    /* Maps */
    {.text = MAP ".E@\n", "..#/"},
    {.text = MAP "S#~\n", "3 #5 /", "S:3,#:empty,~:5"},
    /* Rasters */
    {.text = ESRI "xllcorner 0,5\nYLLCENTER -7\ncellsize 3\n2 1 1\n0\n",
     "S./.#/xllcorner 0.5\nyllcenter -7\ncellsize 3\n"},
    {.text = ESRI "-9999 1,5\n2 3", "#1.5 /2 3 /", .costs = true},
    {.text = ESRI "NODATA_value 2\n2,1\n3,4\n", "#./3 4 /", .costs = true},
    {.text = ESRI "nodata_value nan\nNaN 2 3 4", "#2 /3 4 /", .costs = true},
    {.text = ESRI "NODATA_value -3.40282e+38\n2 -3.4028234663852886e+38 3 4",
     "2 #/3 4 /",
     .costs = true},
    {.text = "Slope\n" ESRI "2\n3\n4\n5\n", "2 3 /4 5 /", .costs = true},
    {.text = GRASS "* 2\n1 0\n", "#S/.#/" GRASS_PLACE},
    {.text = GRASS "null: -1\ntype: int\nmultiplier: 2\n-1 2 * 4",
     "#4 /#8 /" GRASS_PLACE,
     .costs = true},
    {.text = "north: 45:30N\nsouth: 45N\neast: 9W\nwest: 10W\nrows: 1\ncols: 1\n1",
     "./xllcorner -10\nyllcorner 45\ndx 1\ndy 0.5\n"},
};

static Status check_reading(Job *job, const void *argument)
{
    const Reading *reading = argument;
    Buffer cells = {0};
    Status status =
        terrain_read_as_text(job, text_of(reading->text), reading->legend, reading->costs, &cells);
    if (status == STATUS_OK && !text_equals(buffer_text(&cells), reading->cells))
        ck_abort_msg("%s\nwas read as %.*s", reading->text, (int)cells.length, cells.bytes);
    buffer_free(job, &cells);
    return status;
}

TEST(terrain_is_read_in_every_form)
{
    for (size_t i = 0; i < COUNT_OF(readings); i++)
        if (check_reading(test_job(), &readings[i]) != STATUS_OK)
            ck_abort_msg("%s\nwas refused: %s", readings[i].text, test_job()->error.detail);
}

TEST(terrain_readers_survive_every_fault)
{
    for (size_t i = 0; i < COUNT_OF(readings); i++)
        assert_survives_every_fault(check_reading, &readings[i]);
}

static const struct {
    const char *text, *legend;
    bool costs;
    Status status;
    const char *words;
} refusals[] = {
    {"###\n#S \n#.E\n", NULL, false, STATUS_INVALID, "Line 2: this row has 2"},
    {"###\nS E\n###\n", NULL, false, STATUS_MALFORMED, "Line 2, column 2: ' '"},
    {"  #S\n#E\n", NULL, false, STATUS_MALFORMED, "Line 1, column 1: ' '"},
    {"3 3\n#S#\n..E", NULL, false, STATUS_INVALID, "`2 3`"},
    {"@.\n.?\n", GAME, false, STATUS_INVALID, "Line 2, column 2: '?' is not in the legend"},
    {"x,y\n@,.\n", GAME, false, STATUS_INVALID, "Line 1, column 1: 'x'"},
    {"abc\n##\n#@\n", OPEN, false, STATUS_INVALID, "equally long"},
    {"##\n\n#@\n", OPEN, false, STATUS_INVALID, "Line 2: this row has 0"},
    {"a,b\n0,5\n7,7\n", "0:rotten,other:fresh", false, STATUS_AMBIGUOUS, "column names"},
    {"Cost\n# #\n# @\n", OPEN, false, STATUS_AMBIGUOUS, "each space"},
    {"Maze 1\n#@...#\n", OPEN, false, STATUS_AMBIGUOUS, "set it to 1"},
    {"Dear all, hello\nthanks\n", OPEN, false, STATUS_MALFORMED, "no grid"},
    {"sand,mud,sand\nmud,mud\n", OPEN, false, STATUS_INVALID, "equally long"},
    {"# inf 1\n1 1 1\n", "#:empty", true, STATUS_AMBIGUOUS, "a row of the grid"},
    {"#ab#\n#S.#\n", NULL, false, STATUS_MALFORMED, "'a' is not a cell"},
    {"0 1 2 3\n5 6 7 8\n", NULL, true, STATUS_AMBIGUOUS, "pandas"},
    {"2 2\n5 6\n7 8\n", NULL, true, STATUS_AMBIGUOUS, "size"},
    {"1,2\n3,-4\n5,6", NULL, true, STATUS_INVALID, "Line 2, column 3: '-4' is no cost"},
    {"1 None\n", NULL, true, STATUS_INVALID, "'None' is no cost"},
    {"1 1e999\n", NULL, true, STATUS_INVALID, "'1e999' is no cost"},
    {"1,250;2\n3;4\n", NULL, true, STATUS_AMBIGUOUS, "thousands"},
    {"1,5;2,5\n", NULL, true, STATUS_AMBIGUOUS, "decimal commas"},
    {"7,8\n#,#\n3,4\n", NULL, true, STATUS_AMBIGUOUS, "Line 2"},
    {MAP ".x.", NULL, false, STATUS_MALFORMED, "Line 5, column 2: 'x'"},
    {ESRI "2 1 1", NULL, false, STATUS_MALFORMED, "after 3 values"},
    {ESRI "2 1 1 1 1", NULL, false, STATUS_INVALID, "Line 3, column 9"},
    {ESRI "2 1\n1 7", NULL, false, STATUS_INVALID, "Line 4, column 3: '7'"},
    {ESRI "xllcorner 1\nxllcenter 1\n2 1 1 1", NULL, false, STATUS_AMBIGUOUS, "both"},
    {ESRI "cellsize big\n2 1 1 1", NULL, false, STATUS_MALFORMED, "Line 3, column 10"},
    {"ncols 2\ncellsize 1\n2 1", NULL, false, STATUS_MALFORMED, "without `nrows`"},
    {"ncols 2000000000\nnrows 2000000000\n2 1", NULL, false, STATUS_MALFORMED, "cut short"},
    {GRASS "* 1\n1", NULL, false, STATUS_MALFORMED, "cut short"},
    {",0,1\n0,1,1\n=\n", NULL, false, STATUS_MALFORMED, "Line 3, column 1"},
    /* The legend itself */
    {"1", "1..5:2,5..9:3", false, STATUS_INVALID, "'1..5' and '5..9' overlap"},
    {"1", "3..4:2,1..9:3", false, STATUS_INVALID, "overlap"},
    {"1", "1:2,1.0:3", false, STATUS_INVALID, "twice"},
    {"1", "other:2,Other:3", false, STATUS_INVALID, "twice"},
    {"1", "9..1:2", false, STATUS_INVALID, "rising"},
    {"1", "1-9:empty", false, STATUS_INVALID, "'1-9'"},
    {"1", "wall:empty,Wall:2", false, STATUS_INVALID, "twice"},
    {"1", "1:wall", false, STATUS_INVALID, "'wall'"},
    {"1", "1:-2", false, STATUS_INVALID, "'-2'"},
    {"1", "1:fresh,2", false, STATUS_INVALID, "a colon"},
    /* Other kinds of file */
    {"\x93NUMPY\1", NULL, false, STATUS_UNSUPPORTED, ".npy"},
    {"PK\3\4 xl/workbook.xml", NULL, true, STATUS_UNSUPPORTED, ".xlsx"},
    {"<?xml?>\n<map width=\"2\">\n1,1,\n1,1\n</map>", NULL, false, STATUS_UNSUPPORTED, ".tmx"},
    {"\n<rows>\n1,1\n</rows>\n", OPEN, false, STATUS_UNSUPPORTED, "XML"},
    {"{\n\"tilewidth\": 8\n}", OPEN, false, STATUS_UNSUPPORTED, "Tiled"},
    {"x,y,z\n0,0,5\n0,1,6\n1,0,7\n1,1,8\n", OPEN, false, STATUS_UNSUPPORTED, "XYZ"},
    {"0 .2 5\n.1 .2 nan\n0 .1 7\n.1 .1 8\n", NULL, true, STATUS_UNSUPPORTED, "XYZ"},
    {"image: a.pgm\noccupied_thresh: 0.65\n", NULL, false, STATUS_UNSUPPORTED, "ROS"},
    {"a\1\2\3", OPEN, false, STATUS_UNSUPPORTED, "binary"},
    {"BMI\nx", NULL, false, STATUS_MALFORMED, "'x' is not a cell"},
};

TEST(a_refusal_names_its_cause_and_place)
{
    Job *job = test_job();
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        Buffer cells = {0};
        Status status = terrain_read_as_text(job, text_of(refusals[i].text), refusals[i].legend,
                                             refusals[i].costs, &cells);
        if (status != refusals[i].status || !strstr(job->error.detail, refusals[i].words))
            ck_abort_msg("%s\ngave status %d: %s", refusals[i].text, status, job->error.detail);
    }
}

static const struct {
    const char *opening, *row_opening, *between, *row_closing, *closing;
} styles[] = {
    {"", "", ",", "\n", ""},
    {"", "", ", ", "\r\n", ""},
    {"", "  ", "   ", " \n", ""},
    {"", "", "\t", "\n", ""},
    {"g = [", "[", ",", "],", "]"},
    {"", "", ";", ";\n", ""},
    {"ncols 150\nnrows 3\n", "", " ", " ", ""},
};

/* The fast path takes most cells of a long row, and must leave each odd one to the tokenizer. */
TEST_EACH(random_costs_read_back_exactly, COUNT_OF(styles))
{
    static const char *const spellings[] = {"%.0f",  "%.0f",  "%.3f", "%.7f",
                                            "%.17g", "%.18e", "%+.1f"};
    enum { WIDTH = 150, HEIGHT = 3 };
    Job *job = test_job();
    Random random = {(uint64_t)_i};
    for (int round = 0; round < 8; round++) {
        Buffer text = {0}, expected = {0}, found = {0};
        assert_ok(job, buffer_append_string(job, &text, styles[_i].opening));
        for (size_t i = 0; i < WIDTH * HEIGHT; i++) {
            char number[48];
            size_t x = i % WIDTH;
            double size = (double)(UINT64_C(1) << random_below(&random, 32));
            snprintf(number, sizeof number, spellings[random_below(&random, COUNT_OF(spellings))],
                     2 + size * (double)random_below(&random, 1000003) / 1000003);
            assert_ok(job, buffer_printf(job, &text, "%s%s%s",
                                         x ? styles[_i].between : styles[_i].row_opening, number,
                                         x + 1 == WIDTH ? styles[_i].row_closing : ""));
            assert_ok(job, buffer_printf(job, &expected, "%.17g %s", strtod(number, NULL),
                                         x + 1 == WIDTH ? "/" : ""));
        }
        assert_ok(job, buffer_append_string(job, &text, styles[_i].closing));
        assert_ok(job, terrain_read_as_text(job, buffer_text(&text), NULL, true, &found));
        ck_assert_uint_eq(found.length, expected.length);
        ck_assert_mem_eq(found.bytes, expected.bytes, found.length);
        buffer_free(job, &text);
        buffer_free(job, &expected);
        buffer_free(job, &found);
    }
}

TEST(random_mazes_read_back)
{
    Job *job = test_job();
    Random random = {3};
    for (int round = 0; round < 60; round++) {
        size_t width = random_side(&random), height = 1 + random_below(&random, 5);
        Buffer text = {0}, found = {0};
        for (size_t i = 0; i < (width + 1) * height; i++) {
            char c = i % (width + 1) == width ? '\n' : "##..SE"[random_below(&random, 6)];
            assert_ok(job, buffer_append(job, &text, &c, 1));
        }
        assert_ok(job, terrain_read_as_text(job, buffer_text(&text), NULL, false, &found));
        ck_assert_uint_eq(found.length, text.length);
        for (size_t i = 0; i < text.length; i++)
            if (found.bytes[i] != (text.bytes[i] == '\n' ? '/' : text.bytes[i]))
                ck_abort_msg("%.*s\nwas misread", (int)text.length, text.bytes);
        buffer_free(job, &text);
        buffer_free(job, &found);
    }
}
