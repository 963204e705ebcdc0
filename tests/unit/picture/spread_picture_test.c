#include "core/picture/spread_picture.h"
#include "tests/support/decoded.h"
#include "tests/support/test_job.h"
#include "tests/unit/oranges/plain_dijkstra.h"

#include <stdlib.h>

enum { E = SPREAD_EMPTY, F = SPREAD_FRESH };

typedef Status Writer(Job *job, const Spread *spread, SpreadView view, Buffer *out);

static Decoded draw_view(Writer *write, const Spread *spread, SpreadView view)
{
    Buffer file = {0};
    assert_ok(test_job(), write(test_job(), spread, view, &file));
    Decoded picture = (write == spread_png ? decode_png : decode_gif)(buffer_text(&file));
    buffer_free(test_job(), &file);
    return picture;
}

static Decoded draw(Writer *write, const Spread *spread, uint64_t scale)
{
    return draw_view(write, spread, (SpreadView){.style.scale = (unsigned)scale});
}

static Spread spread_of(int32_t *times, uint32_t rows, uint32_t cols, double elapsed)
{
    return (Spread){.graph = {.rows = rows, .cols = cols}, .elapsed = elapsed, .times = times};
}

static int lightness(uint32_t colour)
{
    return (int)(2 * (colour >> 16) + 7 * (colour >> 8 & 0xFF) + (colour & 0xFF)) / 10;
}

/* What remains to a reader who cannot tell red from green. */
static int distance_without_red_green(uint32_t a, uint32_t b)
{
    int blueness_a = (int)(a & 0xFF) - lightness(a), blueness_b = (int)(b & 0xFF) - lightness(b);
    return abs(lightness(a) - lightness(b)) + abs(blueness_a - blueness_b);
}

enum { MINUTES = 200, CORRIDOR = MINUTES + 3 };

/* A source, a minute for each cell after it, a wall and an orange behind the wall. */
static Spread corridor(int32_t times[CORRIDOR])
{
    for (int32_t i = 0; i <= MINUTES; i++)
        times[i] = i;
    times[MINUTES + 1] = E;
    times[MINUTES + 2] = F;
    return spread_of(times, 1, CORRIDOR, MINUTES);
}

TEST(later_is_darker_and_each_other_kind_stands_apart)
{
    int32_t times[CORRIDOR];
    Spread spread = corridor(times);
    Decoded picture = draw(spread_png, &spread, 1);
    const uint32_t *colours = picture.pixels;
    for (size_t i = 5; i <= MINUTES; i++)
        if (lightness(colours[i]) >= lightness(colours[i - 4]))
            ck_abort_msg("minute %zu is no darker than those before", i);
    static const size_t kinds[] = {0, MINUTES + 1, MINUTES + 2};
    for (size_t k = 0; k < COUNT_OF(kinds); k++)
        for (size_t i = 0; i < CORRIDOR; i++)
            if (i != kinds[k] && distance_without_red_green(colours[i], colours[kinds[k]]) < 50)
                ck_abort_msg("cells %zu and %zu look alike", i, kinds[k]);
    free(picture.pixels);
}

TEST(each_frame_shows_the_next_minute)
{
    int32_t times[] = {0, 1, 2, E, 1, E, 3, E, 2, 3, E, F};
    Spread spread = spread_of(times, 3, 4, 3);
    Decoded map = draw(spread_png, &spread, 8), animation = draw(spread_gif, &spread, 8);
    ck_assert(map.width == 32 && map.height == 24 && animation.frames == 4 && animation.loops);
    for (size_t minute = 0; minute < animation.frames; minute++)
        for (size_t i = 0; i < COUNT_OF(times); i++) {
            size_t like = times[i] > (int32_t)minute ? COUNT_OF(times) - 1 : i;
            ck_assert_uint_eq(decoded_cell(&animation, minute, 8, i % 4, i / 4),
                              decoded_cell(&map, 0, 8, like % 4, like / 4));
        }
    ck_assert_uint_eq(decoded_cell(&map, 0, 8, 1, 0), decoded_cell(&map, 0, 8, 0, 1));
    free(map.pixels);
    free(animation.pixels);
}

TEST(a_long_spread_takes_few_frames_and_ends_complete)
{
    int32_t times[] = {0, 1, 999999999, INT32_MAX, F};
    Spread spread = spread_of(times, 1, 5, INT32_MAX);
    Decoded map = draw(spread_png, &spread, 1), animation = draw(spread_gif, &spread, 1);
    ck_assert_uint_le(animation.frames, 101);
    ck_assert_int_lt(lightness(map.pixels[3]), lightness(map.pixels[2]));
    for (size_t x = 0; x < 5; x++)
        ck_assert_uint_eq(decoded_pixel(&animation, animation.frames - 1, x, 0), map.pixels[x]);
    free(map.pixels);
    free(animation.pixels);
}

enum { WIDE = 2047 };

static Spread wide_field(int32_t times[2 * WIDE])
{
    for (size_t i = 0; i < 2 * WIDE; i++)
        times[i] = i % WIDE < 8 ? E : 1;
    times[WIDE + 401] = 0;
    times[2 * WIDE - 1] = F;
    return spread_of(times, 2, WIDE, 1);
}

TEST(zooming_out_hides_no_source_and_no_fresh_orange)
{
    int32_t times[2 * WIDE], kinds[] = {E, 0, F, 1};
    Spread wide = wide_field(times), key = spread_of(kinds, 1, 4, 1);
    Decoded picture = draw(spread_png, &wide, 0), colours = draw(spread_png, &key, 1);
    ck_assert(picture.width == 512 && picture.height == 1);
    for (size_t x = 0; x < 512; x++)
        ck_assert_uint_eq(picture.pixels[x], colours.pixels[x < 2                 ? 0
                                                            : x >= 98 && x <= 102 ? 1
                                                            : x == 511            ? 2
                                                                                  : 3]);
    free(picture.pixels);
    free(colours.pixels);
}

TEST(a_source_of_one_pixel_is_enlarged_unless_the_scale_was_asked_for)
{
    int32_t times[500];
    for (int32_t i = 0; i < 500; i++)
        times[i] = i;
    Spread spread = spread_of(times, 1, 500, 499);
    Decoded fitted = draw(spread_png, &spread, 0), exact = draw(spread_png, &spread, 1);
    ck_assert(fitted.width == 500 && fitted.pixels[2] == fitted.pixels[0]);
    ck_assert(exact.pixels[1] != exact.pixels[0] && exact.pixels[3] == fitted.pixels[3]);
    free(fitted.pixels);
    free(exact.pixels);
}

TEST_EACH(a_grid_without_cells_gives_a_blank_picture, 2)
{
    Spread spread = spread_of(NULL, 3 * (uint32_t)_i, 0, 0);
    Decoded map = draw(spread_png, &spread, 1), animation = draw(spread_gif, &spread, 1);
    ck_assert(map.pixels[0] == 0xFFFFFF && animation.pixels[0] == 0xFFFFFF &&
              animation.frames == 1);
    free(map.pixels);
    free(animation.pixels);
}

TEST(a_path_has_a_colour_of_its_own_and_comes_on_the_last_frame)
{
    int32_t times[] = {0, 1, 2, 3, 1, E, 3, 4, F, E, E, 5};
    Spread spread = spread_of(times, 3, 4, 5);
    const Place targets[] = {{1, 2}, {0, 1}, {2, 0}, {1, 1}};
    Decoded plain = draw(spread_png, &spread, 1);
    Decoded map =
        draw_view(spread_png, &spread, (SpreadView){{.scale = 1}, targets, COUNT_OF(targets)});
    Decoded animation =
        draw_view(spread_gif, &spread, (SpreadView){{.scale = 1}, targets, COUNT_OF(targets)});
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        bool is_on_path = i == 1 || i == 2 || i == 6;
        ck_assert_int_eq(map.pixels[i] == map.pixels[1], is_on_path);
        ck_assert(is_on_path || distance_without_red_green(map.pixels[i], plain.pixels[i]) < 4);
        ck_assert_uint_eq(decoded_pixel(&animation, 5, i % 4, i / 4), map.pixels[i]);
        ck_assert_uint_ne(decoded_pixel(&animation, 4, i % 4, i / 4), map.pixels[1]);
    }
    free(plain.pixels);
    free(map.pixels);
    free(animation.pixels);
}

/* A source, a free cell, three that cost little, a late source, and two cells not reached. */
static double small_times[] = {0, 0, 0.01, 0.02, 0.04, 0.03, E, F};
static int8_t small_flow[] = {F, WEST, WEST, WEST, WEST, F, E, F};
static const Spread weighted = {.graph = {.rows = 1, .cols = 8},
                                .elapsed = 0.04,
                                .rotted = 5,
                                .real_times = small_times,
                                .flow = small_flow};

TEST(times_with_fractions_use_the_whole_ramp_and_show_their_sources)
{
    int32_t times[] = {0, 1, 2, 3, 5, 0, E, F};
    Spread whole = spread_of(times, 1, 8, 5);
    Decoded map = draw(spread_png, &weighted, 1), expected = draw(spread_png, &whole, 1);
    Decoded animation = draw(spread_gif, &weighted, 1);
    ck_assert_mem_eq(map.pixels, expected.pixels, 8 * sizeof *map.pixels);
    ck_assert_uint_eq(animation.frames, 6);
    ck_assert_uint_eq(decoded_pixel(&animation, 3, 5, 0), map.pixels[7]);
    free(map.pixels);
    free(expected.pixels);
    free(animation.pixels);
}

/* A hexagon is the points nearest to its centre. Those near its edge are left out, for rounding. */
TEST_EACH(hexagons_are_drawn_where_their_layout_puts_them, 4)
{
    enum { SCALE = 30, ROWS = 3, COLS = 4 };
    int32_t times[ROWS * COLS] = {0, 1, 2, 3, 4, F, 5, 6, 7, 8, E, 9};
    Spread spread = spread_of(times, ROWS, COLS, 9);
    Decoded squares = draw(spread_png, &spread, 1);
    HexLayout hex = spread.graph.adjacency.hex = (uint8_t)(HEX_ODD_R + _i);
    Decoded map = draw(spread_png, &spread, SCALE), animation = draw(spread_gif, &spread, SCALE);
    double along = _i % 2 ? 1 : 0.5, across = 1 / sqrt(3);
    Offset first = hex_shifts_rows(hex) ? (Offset){along, across} : (Offset){across, along};
    for (int i = 0; i < ROWS * COLS; i++)
        for (int hour = 0; hour < 12; hour++) {
            Offset centre = plain_centre(hex, i / COLS, i % COLS);
            size_t x = (size_t)(SCALE * (first.east + centre.east + 0.43 * sin(hour * M_PI / 6)));
            size_t y = (size_t)(SCALE * (first.south + centre.south + 0.43 * cos(hour * M_PI / 6)));
            ck_assert_uint_eq(decoded_pixel(&map, 0, x, y), squares.pixels[i]);
            ck_assert_uint_eq(decoded_pixel(&animation, 9, x, y), squares.pixels[i]);
        }
    free(squares.pixels);
    free(map.pixels);
    free(animation.pixels);
}

TEST(hexagons_fit_within_the_pixels_asked_for)
{
    int32_t times[7 * 7] = {0};
    for (uint32_t round = 0; round < 7 * 7 * 2; round++) {
        Spread spread = spread_of(times, 1 + round % 7, 1 + round / 7 % 7, 0);
        spread.graph.adjacency.hex = round < 7 * 7 ? HEX_ODD_R : HEX_EVEN_Q;
        unsigned pixels = 1 + round * 13 % 70;
        Decoded map = draw_view(spread_png, &spread, (SpreadView){.style.pixels = pixels});
        ck_assert_uint_le(MAX(map.width, map.height), pixels);
        free(map.pixels);
    }
}

static Status draw_both(Job *job, const void *spread)
{
    Buffer out = {0};
    Status status = spread_png(job, spread, (SpreadView){{0}, &(Place){0, 4}, 1}, &out);
    if (status == STATUS_OK)
        status = spread_gif(job, spread, (SpreadView){0}, &out);
    buffer_free(job, &out);
    return status;
}

TEST(drawing_a_spread_survives_every_fault)
{
    int32_t times[2 * WIDE];
    Spread spread = wide_field(times);
    assert_survives_every_fault(draw_both, &spread);
    assert_survives_every_fault(draw_both, &weighted);
}

static Status draw_hexagons(Job *job, const void *spread)
{
    Buffer out = {0};
    Status status = spread_gif(job, spread, (SpreadView){.style.scale = 6}, &out);
    buffer_free(job, &out);
    return status;
}

TEST(drawing_hexagons_survives_every_fault)
{
    Spread spread = spread_of((int32_t[]){0, 1, E, F}, 2, 2, 1);
    spread.graph.adjacency.hex = HEX_ODD_Q;
    assert_survives_every_fault(draw_hexagons, &spread);
}
