#include "core/base/buffer.h"
#include "core/base/cause.h"
#include "core/format/grid/grid_text.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const GridOptions oranges = {.kind = GRID_OF_ORANGES}, life = {.kind = GRID_OF_LIFE};

static int cell_at(const CellGrid *grid, size_t x, size_t y)
{
    return bitgrid_get(&grid->ones, x, y) +
           2 * (grid->twos.words && bitgrid_get(&grid->twos, x, y));
}

/* From a block of the text's exact size, so that ASan sees any read past its end. */
static Status read_text(Text text, GridOptions options, CellGrid *grid)
{
    char *copy = memcpy(malloc(text.length + !text.length), text.bytes, text.length);
    GridReading read;
    Status status = grid_text_read(test_job(), (Text){copy, text.length}, options, &read);
    *grid = read.terrain.cells;
    bitgrid_free(test_job(), &read.terrain.targets);
    free(copy);
    return status;
}

/* `rows` is like "211/001/". */
static void assert_reads_as(const char *text, GridOptions options, const char *rows)
{
    CellGrid grid;
    if (read_text(text_of(text), options, &grid) != STATUS_OK)
        ck_abort_msg("%s\nwas refused: %s", text, test_job()->error.detail);
    char found[256] = "", *end = found;
    for (size_t y = 0; y < grid.ones.height; y++) {
        for (size_t x = 0; x < grid.ones.width; x++)
            *end++ = (char)('0' + cell_at(&grid, x, y));
        *end++ = '/';
    }
    cellgrid_free(test_job(), &grid);
    if (strcmp(found, rows) != 0)
        ck_abort_msg("%s\nwas read as %s, not %s", text, found, rows);
}

static const char *const tables[] = {
    "\uFEFF2,1,1\r\n0,0,1\r\n",
    "2,1,1\r0,0,1\r\x1A",
    "2,1,1\u20280,0,1",
    "2, 1, 1\n0 ,0 ,1",
    "2,\t1,\t1\n0,\t0,\t1",
    "2\t1\t1\n0\t0\t1",
    "2\t1\t1\n\t\n0\t0\t1\n\t\t\n",
    "\t2\t1\t1\t\n\t0\t0\t1\t\n",
    "\n 2 1 1\n\n 0  0\t1\n\n",
    "2\u00A01\u202F1\n0\u30000 1\u200B",
    "2\uFF0C1\uFF0C1\n0,0,1",
    "\uFF12,\uFF11,\uFF11\n0,0,1",
    "\uFF12\uFF11\uFF11\n00\uFF11",
    "2;1;1\n0,0;0;1,00",
    "2,0;1,0;1,0\n0,0;0,0;1,0\n",
    "2,0\t1,0\t1,0\n0,0\t0,0\t1,0\n",
    "2,0 1,0 1,0\n0,0 0,0 1,0\n",
    "\"2,0\",\"1,0\",\"1,0\"\n\"0,0\",\"0,0\",\"1,0\"\n",
    "\"2\",\"1\",\"1\",\"\"\n'0',\u201C0\u201D,\" 1\"\n\"\",\"\"",
    "211\n001\n",
    "\"211\",\n\"001\"",
    "\"2,1,1\"\n\"0,0,1\"\n",
    "2,1,1,\n0,0,1,\n,,,\n,,,",
    "2,1,1;\n0,0,1;",
    "2 1 1; 0 0 1",
    "2,1,1;0,0,1;\n",
    "+2 1. 1e0\n-0 0.0 .1e1",
    "# crate\n2.000e+00 1.000e+00 1.000e+00\n0.000e+00 0.000e+00 1.000e+00\n",
    "2 1 1 # top\n// 1 1 1\n% note\n0 /* a\nb */ 0 1",
    "```text\n211\n001\n```",
    "grid = \"\"\"\n211\n001\n\"\"\"",
    "Crate 7\n2,1,1\n0,0,1\n",
    "Crate 1,,\n,,\n2,1,1\n0,0,1\n",
    "Bob's crate (2024)\n=====\n2024-01-05\n211\n001",
    "2x30\nTest (n=3)\n211\n001",
    "Example 1:\n2 1 1\n0 0 1",
    "Generation 0\n211\n001",
    "col0,col1,col2\n2,1,1\n0,0,1\n",
    "sep=;\n2;1;1\n0;0;1",
    "2 3\n2 1 1\n0 0 1\n",
    "Crate\n2 3\n\n211\n001\n",
    "2,3,\n2,1,1\n0,0,1",
    ",0,1,2\n0,2,1,1\n1,0,0,1\n",
    "\t0\t1\t2\n0\t2\t1\t1\n1\t0\t0\t1\n",
    "   0  1  2\n0  2  1  1\n1  0  0  1",
    "   a  b  c\n0  2  1  1\n1  0  0  1",
    ",a,b,c\nx,2,1,1\ny,0,0,1",
    "id,a,b,c\n1,2,1,1\n2,0,0,1",
    "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",2,1,1\n\"2\",0,0,1",
    "\"V1\" \"V2\" \"V3\"\n\"1\" 2 1 1\n\"2\" 0 0 1",
    "| a | b | c |\n|---|---|---|\n| 2 | 1 | 1 |\n| 0 | 0 | 1 |",
    "|   | a | b | c |\n|--:|--:|--:|--:|\n| 0 | 2 | 1 | 1 |\n| 1 | 0 | 0 | 1 |",
    "|   | 0 | 1 | 2 |\n|--:|:-:|:--|--:|\n| 0 | 2 | 1 | 1 |\n| 1 | 0 | 0 | 1 |",
    "+---+---+---+\n| 2 | 1 | 1 |\n+===+===+===+\n| 0 | 0 | 1 |\n+---+---+---+",
    "a | b | c\n--- | --- | ---\n2 | 1 | 1\n0 | 0 | 1",
    "Unnamed: 0,a,b,c\n0,2,1,1\n1,0,0,1",
    ",Column A,Column B,Column C\n0,2,1,1\n1,0,0,1",
    "#,a,b,c\n1,2,1,1\n2,0,0,1",
    "No.;a;b;c\n1;2;1;1\n2;0;0;1",
    "\"a\",\"b\",\"c\"\n\"1\",2,1,1\n\"2\",0,0,1",
    "  a b c\n0 2 1 1 \n1 0 0 1",
    "c00,c01,c02\n2,1,1\n0,0,1",
    "2021-01-12\n12/01/2022\n211\n001",
    "Origin: Spain\n2,1,1\n0,0,1",
    "Oranges, fresh\n2,1,1\n0,0,1",
    "##########\n2,1,1\n#1,1,1\n#\n0,0,1\n# 2 3",
    "211\n# 111\n#up\n#--\n001",
    "rows: 2\ncols: 3\n2 1 1\n0 0 1",
    "Shelf: 1\n2 1 1\n0 0 1",
    "index,0,1,2\n0,2,1,1\n1,0,0,1",
    "Crate 1\n2 1 1\n0 0 1",
    "Column 0,Column 1,Column 2\n2,1,1\n0,0,1",
    ",,,\n,2,1,1\n,0,0,1\n",
    "2,true,TRUE\nfalse,0,1",
    "2,1,1\n0,0,1\n/* a note\nof 2 lines */\n",
    "Input:\n2 3\n2 1 1\n0 0 1\nOutput:\n4",
};

static const char *const literals[] = {
    "Input: grid = [[2,1,1],[0,0,1]]",
    "Example 1:\n\nInput: grid = [[2,1,1],[0,0,1]]\n",
    "Example 1:\nInput: grid = [[2,1,1],[0,0,1]]\nOutput: 3\nExplanation: [0, 0] rots first.",
    "**Input:** grid = [[2,1,1],[0,0,1]] **Output:** 3",
    "grid: [[2,1,1],[0,0,1]]",
    "grid =\n[[2,1,1], # top\n [0,0,1], // bottom\n];",
    "[[2. 1. 1.]\n [0. 0. 1.]]",
    "[['2' '1' '1']\n ['0' '0' '1']]",
    "import numpy as np\ng = np.array([[2, 1, 1], [0, 0, 1]], dtype=np.int8)",
    "array([[2, 1, 1],\n       [0, 0, 1]], dtype='int32')",
    "[array([2, 1, 1], dtype=int8), array([0, 0, 1], dtype=int8)]",
    "[[np.int64(2), np.int64(1), 1], [np.int64(0), 0, 1]]",
    "grid: List[List[int]] = [[2,1,1],[0,0,1]]",
    "`np.array([[2,1,1],[0,0,1]], np.uint8)`",
    "'{grid: [[2,1,1],[0,0,1]]}'",
    "((2, 1, 1), (0, 0, 1))",
    "[(2, 1, 1), (0, 0, 1)]",
    "{'grid': [[2, 1, 1], [0, 0, 1]]}",
    "const body = {grid: [[2, 1, 1], [0, 0, 1]],};",
    "const g: number[][] = [[2,1,1],[0,0,1]];",
    "int[][] grid = {{2, 1, 1},\n  {0, 0, 1},};",
    "new int[][]{{2,1,1},{0,0,1}}",
    "var g = new int[][] { new int[] {2,1,1}, new[] {0,0,1} };",
    "int[,] g = new int[2,3] {{2,1,1},{0,0,1}};",
    "List.of(List.of(2,1,1), Arrays.asList(0,0,1))",
    "static const int g[2][3] =\n{{2,1,1},{0,0,1}};",
    "int g[][COLS] = {{2,1,1},{0,0,1}};",
    "std::vector<std::vector<int>> g{{2,1,1},{0,0,1}};",
    "std::array<std::array<int, 3>, 2> g = {{{2,1,1},{0,0,1}}};",
    "grid := [][]int{{2,1,1},{0,0,1}}",
    "[2][3]int{[3]int{2,1,1},[...]int{0,0,1}}",
    "let mut g: Vec<Vec<i32>> = vec![vec![2,1,1], vec![0,0,1]];",
    "let g: [[u8; 3]; 2] = [[2,1,1],[0,0,1]];",
    "val g = arrayOf(intArrayOf(2,1,1), intArrayOf(0,0,1))",
    "g <- rbind(c(2,1,1), c(0,0,1))",
    "A = [2 1 1; 0 0 1];",
    "[2,1,1]\n[0,0,1]\n",
    "[2,1,1],\n[0,0,1],\n",
    "grid = [\"211\", \"001\"]",
    "['2 1 1', '0 0 1']",
    "[[\"2\",\"1\",\"1\"],[\"0\",\"0\",\"1\"]]",
    "Solution.orangesRotting([[2,1,1],[0,0,1]])",
    "Out[3]:\narray([[2, 1, 1],\n       [0, 0, 1]])",
    "np.array([[2,1,1],[0,0,1]], int)",
    "\u8F93\u5165\uFF1A[[2,1,1],[0,0,1]]",
    "\"[[2,1,1],[0,0,1]]\"",
    "{{2u, 1L, 1.0f}, {0u8, 0_i32, 1}}",
    "[][]uint8{[]uint8{0x2, 0x1, 0x1}, []uint8{0x0, 0x0, 0x1}}",
    "char g[2][4] = {\"211\", \"001\"};",
    "Pattern: crate\n[[2,1,1],[0,0,1]]",
    "array(array(2,1,1), array(0,0,1))",
    "List(Array(2,1,1), Array(0,0,1))",
    "list(c(2,1,1), c(0,0,1))",
    "matrix(rbind(c(2,1,1), c(0,0,1)))",
    "export default [[2,1,1],[0,0,1]] as const;",
};

TEST(tables_are_read_however_they_were_saved)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        assert_reads_as(tables[i], oranges, "211/001/");
}

TEST(literals_are_read_in_any_language)
{
    for (size_t i = 0; i < COUNT_OF(literals); i++)
        assert_reads_as(literals[i], oranges, "211/001/");
}

TEST(small_and_narrow_grids_keep_their_shape)
{
    static const char *const readings[][2] = {
        {"2", "2/"},
        {"2,1\n", "21/"},
        {"2;1;1", "211/"},
        {"2\n1\n0", "2/1/0/"},
        {"2.0\n1.0", "2/1/"},
        {"2,0\n1,0", "20/10/"},
        {"sep=;\n2,0\n1,0", "2/1/"},
        {"sep=;\n2,0;1,0", "21/"},
        {"2,1;1,1", "21/11/"},
        {"01\n10", "01/10/"},
        {"2 2\n2 1", "22/21/"},
        {"2 1\n1 1\n0 1", "21/11/01/"},
        {"2 2\n21\n11", "21/11/"},
        {"2 1\n2\n1", "2/1/"},
        {"3 2\n2 2\n2 1\n1 1", "22/21/11/"},
        {"3\n2 1 1\n0 0 1\n1 1 1", "211/001/111/"},
        {"3\n211\n001\n111", "211/001/111/"},
        {"0,1,2\n", "012/"},
        {"0 1 2\n2 1 1", "012/211/"},
        {"a,b,c\n0,1,2\n2,1,1", "012/211/"},
        {"0,1,2,3\n2,1,1,0", "2110/"},
        {"My crate\n0 1 1\n1 1 2", "011/112/"},
        {"g = []", ""},
        {"g = [[]]", "/"},
        {"g = [[2]]", "2/"},
        {"((2,),(1,))", "2/1/"},
        {"[2; 1; 0]", "2/1/0/"},
        {"type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.\r\n", "1110/0001/"},
    };
    for (size_t i = 0; i < COUNT_OF(readings); i++)
        assert_reads_as(readings[i][0], oranges, readings[i][1]);
}

TEST(a_board_also_takes_booleans)
{
    assert_reads_as("[[True, True], [true, False]]", life, "11/10/");
    assert_reads_as("[[ True False]\n [False  True]]", life, "10/01/");
    assert_reads_as("TRUE,FALSE\nFALSE,TRUE", life, "10/01/");
    assert_reads_as("0,1,2\n1,0,1", life, "101/");
}

typedef struct {
    const char *text;
    Status status;
    uint64_t line;
    const char *cause;
} Refusal;

static void assert_refused(Refusal refusal, GridOptions options)
{
    CellGrid grid;
    Status status = read_text(text_of(refusal.text), options, &grid);
    const Error *error = &test_job()->error;
    if (status != refusal.status || error->position.line != refusal.line ||
        !strstr(error->detail, refusal.cause) || grid.ones.words)
        ck_abort_msg("%s\ngave status %d: %s", refusal.text, status, status ? error->detail : "");
}

static const Refusal refusals[] = {
    {"", STATUS_MALFORMED, 1, "no grid"},
    {"\nhello", STATUS_MALFORMED, 2, "'hello'"},
    /* A faulty first row is no title. */
    {"2,l,1\n0,0,1", STATUS_MALFORMED, 1, "column 3: 'l' is not a cell"},
    {"x 1 1\n0 0 1", STATUS_MALFORMED, 1, "'x'"},
    {"x x 1\n0 0 1", STATUS_MALFORMED, 1, "title"},
    {"2x1\n001", STATUS_MALFORMED, 1, "'x'"},
    {"xx1\n001", STATUS_MALFORMED, 1, "'xx1'"},
    {"Input: 211\n001", STATUS_MALFORMED, 1, "'Input'"},
    {"O,O,O\n0,0,1", STATUS_MALFORMED, 1, "'O'"},
    {"NaN,NaN\n0,1", STATUS_MALFORMED, 1, "'NaN'"},
    {"#N/A,1\n0,1", STATUS_MALFORMED, 1, "'#N/A'"},
    {"#,1\n0,1", STATUS_MALFORMED, 1, "'#'"},
    {"\"211\n001", STATUS_MALFORMED, 1, "not a cell"},
    {"3,4,5\n0,0,1", STATUS_INVALID, 1, "'3'"},
    {"W,W,W\n0,0,1", STATUS_MALFORMED, 1, "`skip`"},
    {"inf,-inf\n0,1", STATUS_MALFORMED, 1, "'inf'"},
    {"WWW\n001", STATUS_MALFORMED, 1, "'WWW'"},
    {"2;1;1\n0,0,1", STATUS_MALFORMED, 2, "'0,0,1'"},
    /* Wrong or missing cells */
    {"a,b\n2,1\n0,7", STATUS_INVALID, 3, "row 1, column 1"},
    {"2\n\"\"\n1", STATUS_AMBIGUOUS, 2, "blank"},
    {"a,b,c\n,2,1\n,0,1", STATUS_AMBIGUOUS, 2, "blank"},
    {"211111111\n001111131", STATUS_INVALID, 2, "column 8: '3'"},
    {"2,1\n0,1.5", STATUS_INVALID, 2, "'1.5'"},
    {"2,1,00,0,1", STATUS_INVALID, 1, "'00'"},
    {"|2|1|\n|-|-|\n|0|1|", STATUS_MALFORMED, 2, "'-'"},
    {"2,1,1\n0,1", STATUS_INVALID, 2, "has 2 cells, but the first has 3"},
    {"2,1,1\n0;0;1", STATUS_MALFORMED, 2, "one kind of separator"},
    {"2,1\n0,1\nTotal", STATUS_MALFORMED, 3, "'Total'"},
    {"2,1\n0,1]", STATUS_MALFORMED, 2, "']'"},
    {"2,1 /* a\n0,1", STATUS_MALFORMED, 1, "never closed"},
    {"2,,1\n0,0,1", STATUS_AMBIGUOUS, 1, "blank"},
    {",2,1\n0,0,1", STATUS_AMBIGUOUS, 1, "blank"},
    {"2,1,1\n0,0,", STATUS_AMBIGUOUS, 2, "blank"},
    {"2\t1\t1\n0\t\t1", STATUS_AMBIGUOUS, 2, "blank"},
    {"2\t1\t1\n\t0\t1", STATUS_AMBIGUOUS, 2, "blank"},
    {"2,1\n,\n0,1", STATUS_AMBIGUOUS, 2, "blank"},
    {"2 \"\" 1\n0 \"\" 1", STATUS_AMBIGUOUS, 1, "blank"},
    {"a,b,c\n2,1,\n0,1,", STATUS_AMBIGUOUS, 2, "blank"},
    /* Two readings */
    {"x,y\n0,1\n1,1", STATUS_AMBIGUOUS, 1, "places"},
    {"row,col\n0,1\n1,1", STATUS_AMBIGUOUS, 1, "places"},
    {"x,y\n5,7\n1,1", STATUS_AMBIGUOUS, 1, "places"},
    {"2\t1\t1\n\t\t\n0\t0\t1", STATUS_AMBIGUOUS, 2, "blank"},
    {"2 2\n2 1\n1 1", STATUS_AMBIGUOUS, 1, "size"},
    {"Crate\n1 2\n2 1", STATUS_AMBIGUOUS, 2, "size"},
    {"3 3\n2 1 1\n0 0 1", STATUS_INVALID, 1, "`2 3`"},
    {"0,1,2\n2,1,1\n0,0,1", STATUS_AMBIGUOUS, 1, "pandas"},
    {"0,1,2,3\n2,1,1", STATUS_INVALID, 1, "4 columns"},
    {",a,b\n0,2,1\n0,0,1", STATUS_AMBIGUOUS, 3, "count up"},
    {" 0  1  2\n 2  1  1", STATUS_AMBIGUOUS, 1, "`skip`"},
    {"2,0;1\n1.000;1", STATUS_AMBIGUOUS, 2, "thousands"},
    {"2,0;1,0", STATUS_AMBIGUOUS, 1, "decimal commas"},
    {"\"2,0\"\n\"1,0\"", STATUS_AMBIGUOUS, 1, "one cell or a row"},
    {"2,0, 1,0, 1,0\n0,0, 0,0, 1,0", STATUS_AMBIGUOUS, 1, "decimal"},
    {"a,b,c\n0,2,1,1\n1,0,0,1", STATUS_AMBIGUOUS, 1, "one name short"},
    {"a\tb\n1\t2\t1\n2\t0\t0", STATUS_AMBIGUOUS, 1, "one name short"},
    {" a b c\n0 2 1 1\n1 0 0 1", STATUS_AMBIGUOUS, 1, "one name short"},
    {",a,b,c\n0,2,1,\n1,0,0,", STATUS_AMBIGUOUS, 2, "blank"},
    {"id,a,b,c\n0,2,1,\n1,0,0,", STATUS_AMBIGUOUS, 2, "blank"},
    {",a,b\n0,,\n1,0,0", STATUS_AMBIGUOUS, 2, "blank"},
    /* Broken literals */
    {"g = [[2,1x]]", STATUS_MALFORMED, 1, "'1x'"},
    {"g = [[2,1]] as Flipped", STATUS_MALFORMED, 1, "'as'"},
    {"[[2 1 ... 1 1]\n ...\n [1 1 ... 1 1]]", STATUS_MALFORMED, 1, "left out"},
    {"[[2 1]\n ...\n [1 1]]", STATUS_MALFORMED, 2, "left out"},
    {"[[2,1],\n[1,1]", STATUS_MALFORMED, 1, "never closed"},
    {"[[2,1],\n[1", STATUS_MALFORMED, 2, "never closed"},
    {"[[2,1],[1,1]]]", STATUS_MALFORMED, 1, "never opened"},
    {"[2,1],[1,1]]", STATUS_MALFORMED, 1, "never opened"},
    {"[[2,1),[1,1]]", STATUS_MALFORMED, 1, "matching"},
    {"[[2,1,[1,1]]", STATUS_MALFORMED, 1, "matching"},
    {"[[2,1],1,1]]", STATUS_MALFORMED, 1, "out of place"},
    {"[[2,1][1,1]]", STATUS_MALFORMED, 1, "no comma"},
    {"[[2,1 1],[1,1,1]]", STATUS_MALFORMED, 1, "comma"},
    {"[[2,,1],[1,1]]", STATUS_AMBIGUOUS, 1, "blank"},
    {"[[,1],[1]]", STATUS_AMBIGUOUS, 1, "blank"},
    {"[[2,1],,[1,1]]", STATUS_AMBIGUOUS, 1, "blank"},
    {"[[2,1],\n[1]]", STATUS_INVALID, 2, "equally long"},
    {"g = [2,1,1]", STATUS_INVALID, 1, "flat"},
    {"[2 1\n 1 1]", STATUS_INVALID, 1, "flat"},
    {"g = [[[2],[1]]]", STATUS_INVALID, 1, "too deeply"},
    {"{{{2},{1}},{{1},{1}}}", STATUS_MALFORMED, 1, "out of place"},
    {"int g[3][2] = {{2,1},{1,1}};", STATUS_INVALID, 1, "'3' rows"},
    {"[][3]int{{2,1},{1,1}}", STATUS_INVALID, 1, "'3' columns"},
    /* More than the grid and its name */
    {"{'grid': [[2,1]], 'neighbors': 8}", STATUS_MALFORMED, 1, "'neighbors'"},
    {"{'neighbors': 8, 'grid': [[2,1]]}", STATUS_MALFORMED, 1, "'neighbors'"},
    {"{'sources': [[0,1]]}", STATUS_MALFORMED, 1, "'sources'"},
    {"{'grid': [[2,1]]", STATUS_MALFORMED, 1, "the end"},
    {"grid = [[2,1]], k = 2", STATUS_MALFORMED, 1, "'k'"},
    {"k = 2, grid = [[2,1]]", STATUS_MALFORMED, 1, "'2'"},
    {"grid: [[2]]\nother = [[1]]", STATUS_MALFORMED, 2, "'other'"},
    {"[[2,1]]\n[[1,1]]", STATUS_MALFORMED, 2, "out of place"},
    {"[[2,1]] * 2", STATUS_MALFORMED, 1, "'*'"},
    {"np.array([[2,1]]).T", STATUS_MALFORMED, 1, "'.T'"},
    {"np.flipud([[2],[1]])", STATUS_MALFORMED, 1, "'np.flipud'"},
    {"cbind(c(2,1), c(0,1))", STATUS_MALFORMED, 1, "'cbind'"},
    {"vec![vec![1; 2], vec![2; 2]]", STATUS_MALFORMED, 1, "comma"},
    /* Calls and repeats, whose arguments are no cells */
    {"vec![1; 2]", STATUS_AMBIGUOUS, 1, "repeats"},
    {"let g = &[1; 2];", STATUS_AMBIGUOUS, 1, "repeats"},
    {"rbind(seq(0,2), seq(2,0))", STATUS_MALFORMED, 1, "column 7: the arguments of 'seq'"},
    {"rbind(c(0,2), seq(2,0))", STATUS_MALFORMED, 1, "'seq'"},
    {"rbind(array(1,2), array(1,2))", STATUS_MALFORMED, 1, "'array'"},
    {"{vector(2,1), vector(2,1)}", STATUS_MALFORMED, 1, "'vector'"},
    {"{list(2,1), list(2,1)}", STATUS_MALFORMED, 1, "'list'"},
    {"[Array(2), Array(2)]", STATUS_MALFORMED, 1, "'Array'"},
    {"[new Vector(2,1), new Vector(2,1)]", STATUS_MALFORMED, 1, "arguments"},
    {"matrix(matrix(1,2,2))", STATUS_MALFORMED, 1, "'matrix'"},
    {"matrix(c(2,1), c(1,1))", STATUS_MALFORMED, 1, "'matrix'"},
    {"array(c(2,1), c(2,2))", STATUS_MALFORMED, 1, "'array'"},
    {"matrix(c(2,1,1))", STATUS_INVALID, 1, "flat"},
    {"np.matrix('2 1; 0 1')", STATUS_AMBIGUOUS, 1, "one row or several"},
    {"g = ['21 #', '01 #']", STATUS_INVALID, 1, "'21'"},
    /* A comment that may be cells */
    {"211\n###\n111", STATUS_AMBIGUOUS, 2, "a row of the grid"},
    {"211\n%%%\n111", STATUS_AMBIGUOUS, 2, "a row of the grid"},
    {"211\n#11\n111", STATUS_AMBIGUOUS, 2, "'#11'"},
    {"211\n#x?\n111", STATUS_AMBIGUOUS, 2, "'#x?'"},
    {"#.#\n211\n111", STATUS_AMBIGUOUS, 1, "a row of the grid"},
    {"2,1,1\n1,1,1\n#,#,#", STATUS_AMBIGUOUS, 3, "a row of the grid"},
    {"2 1 1\n# 1.0 1\n1 1 1", STATUS_AMBIGUOUS, 2, "a row of the grid"},
    {"2;1\n####;####\n1;1", STATUS_AMBIGUOUS, 2, "a row of the grid"},
    {"2 1 # 1\n1 1 # 0", STATUS_AMBIGUOUS, 1, "the end of its row"},
    {"2,1,#\n1,1,#", STATUS_AMBIGUOUS, 1, "the end of its row"},
    {"```json\n{\"grid\": [[2]], \"until\": 1}\n```", STATUS_MALFORMED, 1, "fence"},
    {"// a\n{\"grid\": [[2]], \"until\": 1}", STATUS_MALFORMED, 1, "with a comment"},
    /* Maps */
    {"type octile\nheight 1\nmap\n..", STATUS_MALFORMED, 3, "width N"},
    {"type octile\nheight 1\nwidth 2\nmap\n.x", STATUS_MALFORMED, 5, "column 2: 'x'"},
    {"type octile\nheight 1\nwidth 2\nmap\n...", STATUS_INVALID, 5, "width is 2"},
    {"type octile\nheight 2\nwidth 2\nmap\n..", STATUS_INVALID, 5, "height is 2"},
};

TEST(a_refusal_names_its_cause_and_line)
{
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        assert_refused(refusals[i], oranges);
}

TEST(a_board_refuses_what_is_not_one)
{
    assert_refused((Refusal){"2,2,2\n0,1,0", STATUS_INVALID, 1, "1 (alive)"}, life);
    assert_refused((Refusal){"01010102\n01010101", STATUS_INVALID, 1, "'2'"}, life);
    assert_refused((Refusal){"cells = [[0,1],[1,1]]", STATUS_AMBIGUOUS, 1, "pairs"}, life);
    assert_refused((Refusal){"{cells: [[0,1],[1,1]]}", STATUS_MALFORMED, 1, "'cells'"}, life);
    assert_refused((Refusal){"0,1\n|[oo ..#\n", STATUS_MALFORMED, 2, "'['"}, life);
    assert_refused((Refusal){"type octile\nheight 1", STATUS_INVALID, 1, "Moving AI"}, life);
}

TEST(lines_that_curl_may_have_joined_are_refused)
{
    const GridOptions form = {.kind = GRID_OF_ORANGES, .may_be_joined = true};
    static const char *const joined[] = {"211001", "2,1,10,0,1", "2 1 1 0 0 1", "a,b,c2,1,1"};
    for (size_t i = 0; i < COUNT_OF(joined); i++)
        assert_refused((Refusal){joined[i], STATUS_AMBIGUOUS, 1, "joined"}, form);
    assert_refused((Refusal){"####S.E#", STATUS_AMBIGUOUS, 1, "joined"}, form);
    assert_refused((Refusal){"# crate211001", STATUS_MALFORMED, 1, "no grid"}, form);
    ck_assert_uint_eq(test_job()->error.cause, CAUSE_LINES_JOINED);
    assert_reads_as("211\n", form, "211/");
    assert_reads_as("[[2 1 1] [0 0 1]]", form, "211/001/");
    assert_reads_as("2,1,1;0,0,1", form, "211/001/");
}

/* One slip of the hand may be refused, or may not matter. It must not make another grid. */
TEST(no_stray_character_changes_a_grid)
{
    static const char *const texts[] = {
        "211\n110\n011",       "\"211\"\n\"110\"\n\"011\"", "2,1,1\n1,1,0\n0,1,1",
        "2 1 1\n1 1 0\n0 1 1", "[2,1,1]\n[1,1,0]\n[0,1,1]", "g = [\n[2,1,1],\n[1,1,0],[0,1,1]]",
    };
    static const char *const strays[] = {"",  "x", " ", ".", ",", ";", "\"", "-",  ":",     "=",
                                         "[", "]", "(", ")", "{", "|", "*",  "\n", "\u00E9"};
    for (size_t t = 0; t < COUNT_OF(texts); t++)
        for (size_t i = 0; i < 2 * strlen(texts[t]) * COUNT_OF(strays); i++) {
            size_t replaces = i % 2, at = i / 2 / COUNT_OF(strays);
            char text[64];
            snprintf(text, sizeof text, "%.*s%s%s", (int)at, texts[t],
                     strays[i / 2 % COUNT_OF(strays)], texts[t] + at + replaces);
            CellGrid grid;
            if (read_text(text_of(text), oranges, &grid) == STATUS_OK)
                assert_reads_as(text, oranges, "211/110/011/");
            cellgrid_free(test_job(), &grid);
        }
}

typedef struct {
    const char *opening, *row_opening, *cell, *between, *row_closing, *closing;
} Style;

static const Style styles[] = {
    {"a title\n", "", "", "", "\n", ""},
    {"", "", ".0", ",", "\r\n", ""},
    {"sep=;\n", "", ",00", ";", ";\n", ""},
    {"", " ", ".000000000000000000e+00", " ", "\n", ""},
    {"g = [", "[", "", ",", "],", "]"},
    {"{", "{", ".0f", ", ", "},", "}"},
    {"g = {", "{\"", "", "\", \"", "\"},\n", "};"},
};

/* Spells each cell as the style says, but now and then with a sign, to break the rhythm. */
static void write_grid(const Style *style, size_t width, size_t height, Random random, Buffer *out)
{
    Job *job = test_job();
    Status status = buffer_append_string(job, out, style->opening);
    for (size_t i = 0; i < width * height && status == STATUS_OK; i++) {
        size_t x = i % width, value = random_below(&random, 3);
        status = buffer_printf(job, out, "%s%s%zu%s%s", x ? style->between : style->row_opening,
                               *style->between && i % 97 == 96 ? "+" : "", value, style->cell,
                               x + 1 == width ? style->row_closing : "");
    }
    assert_ok(job, status);
    assert_ok(job, buffer_append_string(job, out, style->closing));
}

TEST_EACH(random_grids_read_back, COUNT_OF(styles))
{
    Random sizes = {(uint64_t)_i};
    for (uint64_t round = 0; round < 40; round++) {
        size_t width = random_side(&sizes), height = 1 + random_below(&sizes, 6);
        Random cells = {round};
        Buffer text = {0};
        write_grid(&styles[_i], width, height, cells, &text);
        CellGrid grid;
        assert_ok(test_job(), read_text(buffer_text(&text), oranges, &grid));
        ck_assert(grid.ones.width == width && grid.ones.height == height);
        for (size_t i = 0; i < width * height; i++)
            if (cell_at(&grid, i % width, i / width) != (int)random_below(&cells, 3))
                ck_abort_msg("cell %zu of %zu by %zu is wrong", i, width, height);
        cellgrid_free(test_job(), &grid);
        buffer_free(test_job(), &text);
    }
}

TEST(a_wrong_cell_is_found_anywhere_in_a_long_row)
{
    for (size_t wrong = 0; wrong < 150; wrong++) {
        char text[301] = "";
        for (size_t x = 0; x < 150; x++) {
            text[2 * x] = x == wrong ? '2' : '1';
            text[2 * x + 1] = ',';
        }
        assert_refused((Refusal){text, STATUS_INVALID, 1, "'2'"}, life);
        ck_assert_uint_eq(test_job()->error.position.column, 2 * wrong + 1);
    }
}

TEST(a_wide_first_row_is_counted_against_its_header)
{
    Job *job = test_job();
    Buffer text = {0};
    for (int column = 0; column < 300; column++)
        assert_ok(job, buffer_printf(job, &text, ",%d", column));
    assert_ok(job, buffer_append_string(job, &text, "\n0"));
    for (int column = 0; column < 300; column++)
        assert_ok(job, buffer_append_string(job, &text, ",1"));
    CellGrid grid;
    assert_ok(job, read_text(buffer_text(&text), life, &grid));
    ck_assert(grid.ones.width == 300 && grid.ones.height == 1 && cell_at(&grid, 0, 0) == 1);
    cellgrid_free(job, &grid);
    buffer_free(job, &text);
}

TEST(every_long_stretch_of_text_polls)
{
    static const char *const stretches[][2] = {
        {"", " "},    {"", "\n"},           {"", "1"},  {"", "x"},   {"", "1,"},
        {"#", "x"},   {"/*", "*"},          {"'", "x"}, {"", "x\n"}, {"[[", "1,"},
        {"[", "[],"}, {"", "\u00E9\u2020"}, {"|", "-"},
    };
    enum { LENGTH = 1 << 20 };
    static char text[LENGTH];
    for (size_t i = 0; i < COUNT_OF(stretches); i++) {
        size_t opening = strlen(stretches[i][0]), period = strlen(stretches[i][1]);
        for (size_t at = 0; at < LENGTH; at++)
            text[at] =
                at < opening ? stretches[i][0][at] : stretches[i][1][(at - opening) % period];
        HeapJob heap;
        Job *job = heap_job_init(&heap);
        heap.stopping_poll = 5;
        GridReading grid;
        assert_status(job, grid_text_read(job, (Text){text, LENGTH}, oranges, &grid),
                      STATUS_STOPPED);
    }
}

static Status read_and_free(Job *job, const void *text)
{
    GridReading grid;
    TRY(grid_text_read(job, text_of(text), oranges, &grid));
    terrain_free(job, &grid.terrain);
    return STATUS_OK;
}

TEST(reading_survives_every_fault)
{
    for (size_t i = 0; i < COUNT_OF(tables); i += 3)
        assert_survives_every_fault(read_and_free, tables[i]);
    for (size_t i = 0; i < COUNT_OF(literals); i += 3)
        assert_survives_every_fault(read_and_free, literals[i]);
    assert_survives_every_fault(read_and_free, "type octile\nheight 1\nwidth 2\nmap\n.@");
}
