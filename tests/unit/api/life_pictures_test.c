#include "tests/support/assert_call.h"
#include "tests/support/decoded.h"

#include <stdio.h>
#include <stdlib.h>

#define GLIDER "bo$2bo$3o!"

enum { SCALE = 4 };

static Decoded call_for_picture(const Call *call, const char *type, Decoded (*decode)(Text))
{
    Job *job = test_job();
    Reply reply;
    assert_ok(job, call_endpoint(job, call, &reply));
    ck_assert_str_eq(reply.content_type, type);
    Decoded picture = decode(buffer_text(&reply.body));
    reply_free(job, &reply);
    return picture;
}

static void assert_shows(const Decoded *picture, size_t frame, int generation, const char *window)
{
    char query[80];
    snprintf(query, sizeof query, "output=board&generations=%d&window=%s", generation, window);
    json_t *reply = call_for_json(&(Call){life_endpoint, query, .body = GLIDER});
    json_t *board = json_object_get(reply, "board");
    ck_assert_uint_eq(picture->height, SCALE * json_array_size(board));
    ck_assert_uint_eq(picture->width, SCALE * json_array_size(json_array_get(board, 0)));
    for (size_t y = 0; y < picture->height / SCALE; y++) {
        for (size_t x = 0; x < picture->width / SCALE; x++) {
            bool dark = decoded_cell(picture, frame, SCALE, x, y) < 0x800000;
            ck_assert_int_eq(dark, json_integer_value(json_array_get(json_array_get(board, y), x)));
        }
    }
    json_decref(reply);
}

TEST(a_png_shows_the_window)
{
    Call call = {life_endpoint, "output=png&scale=4&generations=6&window=-1,2,7,3", .body = GLIDER};
    Decoded picture = call_for_picture(&call, "image/png", decode_png);
    assert_shows(&picture, 0, 6, "-1,2,7,3");
    free(picture.pixels);
    assert_call_survives_every_fault(&call);
}

TEST(a_gif_has_one_viewport_that_holds_every_frame)
{
    static const int generations[] = {0, 3, 6, 8};
    Call call = {frames_endpoint, "output=gif&scale=4&generations=8&every=3", .body = GLIDER};
    Decoded picture = call_for_picture(&call, "image/gif", decode_gif);
    ck_assert(picture.loops);
    ck_assert_uint_eq(picture.frames, COUNT_OF(generations));
    for (size_t frame = 0; frame < picture.frames; frame++)
        assert_shows(&picture, frame, generations[frame], "0,0,5,5");
    free(picture.pixels);
    assert_call_survives_every_fault(&call);
}

TEST(an_endless_gif_is_refused_at_once)
{
    Call call = {frames_endpoint, "output=gif&generations=1e18", .body = GLIDER};
    assert_refused(&call, STATUS_TOO_LARGE, NULL, "`every`");
}

static Decoded png_of(const char *query)
{
    return call_for_picture(&(Call){life_endpoint, query, .body = ""}, "image/png", decode_png);
}

static const struct {
    const char *query;
    size_t width, height;
} sizes[] = {
    {"output=png&pattern=block", 510, 510},
    {"output=png&pattern=block&margin=0", 512, 512},
    {"output=png&pattern=block&scale=5", 10, 10},
    {"output=png&pattern=block&scale=5&margin=1", 20, 20},
    {"output=png&pattern=block&window=0,0,4,2", 512, 256},
    {"output=png&pattern=block&size=4,2", 512, 256},
    {"output=png&pattern=block&pixels=100", 96, 96},
    {"output=png&pattern=block&pixels=100&window=0,0,1001,500", 91, 46},
    {"output=png&board=[[0,0,0],[0,0,0]]&rule=B2/S34H&scale=12", 42, 23},
};

TEST_EACH(a_picture_has_its_size, COUNT_OF(sizes))
{
    Decoded picture = png_of(sizes[_i].query);
    ck_assert_uint_eq(picture.width, sizes[_i].width);
    ck_assert_uint_eq(picture.height, sizes[_i].height);
    free(picture.pixels);
}

TEST(colours_lines_and_the_margin_are_drawn)
{
    Decoded picture = png_of(
        "output=png&pattern=block&scale=8&window=0,0,1,2&margin=1&gridlines&colors=024,#FF8000");
    ck_assert_uint_eq(decoded_cell(&picture, 0, 8, 1, 1), 0xFF8000);
    ck_assert_uint_eq(decoded_cell(&picture, 0, 8, 2, 1),
                      0x002244); /* It lives, outside the window. */
    ck_assert_uint_eq(decoded_pixel(&picture, 0, 12, 16), 0x284561);
    free(picture.pixels);
    picture = png_of("output=png&pattern=block&scale=8");
    ck_assert_uint_eq(decoded_pixel(&picture, 0, 4, 8), 0x182442);
    free(picture.pixels);
}

/* The six neighbours of a dead cell make a ring, which is the same from the left and from the
 * right. */
TEST_EACH(a_hexagonal_rule_is_drawn_on_hexagons, 3)
{
    static const char *const rules[] = {"B2/S34H", "/2/3H", "B2/S34H&scale=40&margin=1"};
    char query[128];
    snprintf(query, sizeof query,
             "output=png&generations=0&colors=fff,000&pattern=2o$obo$b2o!&rule=%s", rules[_i]);
    Decoded picture = png_of(query);
    size_t dark = 0, uneven = 0;
    for (size_t y = 0; y < picture.height; y++) {
        for (size_t x = 0; x < picture.width; x++) {
            dark += decoded_pixel(&picture, 0, x, y) == 0;
            uneven += decoded_pixel(&picture, 0, x, y) !=
                      decoded_pixel(&picture, 0, picture.width - 1 - x, y);
        }
    }
    ck_assert_uint_eq(decoded_pixel(&picture, 0, picture.width / 2, picture.height / 2), 0xFFFFFF);
    ck_assert_uint_gt(dark, 5000);
    ck_assert_uint_lt(uneven, dark / 25);
    free(picture.pixels);
}

TEST(an_svg_holds_each_run_of_cells)
{
    Job *job = test_job();
    Call call = {life_endpoint, "output=svg&generations=0&scale=10&colors=fff,f00",
                 .body = "#N <b>\n" GLIDER};
    Reply reply;
    assert_ok(job, call_endpoint(job, &call, &reply));
    ck_assert_str_eq(reply.content_type, "image/svg+xml");
    assert_ok(job, buffer_append(job, &reply.body, "", 1));
    ck_assert_str_eq(
        reply.body.bytes,
        with_double_quotes(
            "<svg xmlns='http://www.w3.org/2000/svg' width='30' height='30' viewBox='0 0 30 30' "
            "shape-rendering='crispEdges'>\n<rect width='100%' height='100%' fill='#ffffff'/>\n"
            "<g transform='scale(10 10)'>\n<path fill='#ff0000' d='M1 0h1v1h-1zM2 1h1v1h-1zM0 "
            "2h3v1h-3z'/>\n</g>\n</svg>\n"));
    reply_free(job, &reply);
    call.query = "output=svg&rule=B2/S34H&gridlines&scale=9";
    assert_call_survives_every_fault(&call);
}

static const struct {
    const char *query;
    size_t frames, width, height;
} loops[] = {
    {"pattern=blinker&generations=4", 4, 3, 3},
    {"pattern=blinker&generations=3", 4, 3, 3},
    {"pattern=block&generations=0", 1, 2, 2},
    {"pattern=pulsar&loop", 3, 15, 15},
    {"pattern=block&loop", 1, 2, 2},
    {"pattern=pentadecathlon&loop&every=5", 3, 0, 0},
    {"pattern=glider&loop", 4, 4, 4},
    {"pattern=glider&loop&size=5,5&topology=torus", 20, 5, 5},
    {"pattern=x=2,y=2\n2A$2B!&rule=/2/3&loop", 1, 2, 2},
    {"pattern=3o$bo!&loop&from=20", 2, 9, 9},
    {"pattern=3o$bo!&loop&window=-4,-4,11,11", 2, 11, 11},
    {"pattern=glider&loop&window=0,0,4,4", 4, 4, 4},
    {"pattern=Gosper glider gun&loop&window=-1,-1,40,25&every=2", 15, 40, 25},
};

TEST_EACH(a_loop_shows_each_phase_once, COUNT_OF(loops))
{
    char query[128];
    snprintf(query, sizeof query, "output=gif&scale=1&delay=250&%s", loops[_i].query);
    Call call = {frames_endpoint, query, .body = ""};
    Decoded picture = call_for_picture(&call, "image/gif", decode_gif);
    ck_assert_uint_eq(picture.frames, loops[_i].frames);
    ck_assert_uint_eq(picture.delay, 25);
    if (loops[_i].width)
        ck_assert_msg(picture.width == loops[_i].width && picture.height == loops[_i].height,
                      "%zu by %zu", picture.width, picture.height);
    free(picture.pixels);
}

/* Under this rule each cell takes the next state, so a GIF's second frame changes them all. */
TEST_EACH(each_of_256_states_has_its_own_colour, 4)
{
    enum { STATES = 256 };
    bool is_gif = _i % 2, has_lines = _i / 2;
    Job *job = test_job();
    Buffer body = {0};
    assert_ok(job, buffer_append_string(job, &body, "{\"rule\":\"//256\",\"board\":[[0"));
    for (unsigned state = 1; state < STATES; state++)
        assert_ok(job, buffer_printf(job, &body, ",%u", state));
    assert_ok(job, buffer_append_string(job, &body, "]],\"colors\":[\"000000\""));
    for (unsigned state = 1; state < STATES; state++)
        assert_ok(job, buffer_printf(job, &body, ",\"%06x\"", state));
    assert_ok(job, buffer_append(job, &body, "]}", sizeof "]}"));

    char query[80];
    snprintf(query, sizeof query, "output=%s&generations=%d&scale=%d&gridlines=%s",
             is_gif ? "gif" : "png", is_gif, SCALE, has_lines ? "true" : "false");
    Call call = {is_gif ? frames_endpoint : life_endpoint, query, .body = body.bytes};
    Decoded picture = call_for_picture(&call, is_gif ? "image/gif" : "image/png",
                                       is_gif ? decode_gif : decode_png);
    ck_assert_uint_eq(picture.frames, 1 + is_gif);
    for (size_t frame = 0; frame < picture.frames; frame++)
        for (size_t state = 1; state < STATES; state++)
            ck_assert_uint_eq(decoded_cell(&picture, frame, SCALE, state, 0),
                              (state + frame) % STATES);
    if (has_lines)
        ck_assert_uint_eq(decoded_pixel(&picture, 0, SCALE, 0), 0);
    free(picture.pixels);
    buffer_free(job, &body);
}

/* A row of cells that could never be walked, and a lone one below it. */
TEST_EACH(zoomed_out_states_keep_their_colours_and_are_shaded, 2)
{
    Call call = {life_endpoint, "output=png&generations=0&colors=fff,f00,00f&margin=0&pixels=2",
                 .body = _i ? "x=0,y=0,rule=/2/3\n1000000000000A1000000000000$1999999999999.B!"
                            : "x=0,y=0,rule=/2/3\n2A$2A2$3.B!"};
    Decoded picture = call_for_picture(&call, "image/png", decode_png);
    ck_assert_uint_eq(decoded_pixel(&picture, 0, 0, 0), _i ? 0xFF9999 : 0xFF0000);
    ck_assert_uint_eq(decoded_pixel(&picture, 0, 1, 0), 0xFFFFFF);
    ck_assert_uint_eq(decoded_pixel(&picture, 0, 1, 1), _i ? 0x9999FF : 0x5151FF);
    free(picture.pixels);
    if (!_i)
        assert_call_survives_every_fault(&call);
}

TEST(a_heat_map_takes_a_size_lines_and_a_delay)
{
    Call call = {oranges_endpoint, "output=gif&pixels=100&delay=3000", .body = "[[2,1,1]]"};
    Decoded ruled = call_for_picture(&call, "image/gif", decode_gif);
    call.query = "output=png&pixels=100&gridlines=false";
    Decoded plain = call_for_picture(&call, "image/png", decode_png);
    ck_assert(ruled.width == 99 && plain.width == 99 && ruled.delay == 300);
    ck_assert_uint_ne(decoded_pixel(&ruled, 0, 0, 0), decoded_pixel(&ruled, 0, 9, 9));
    ck_assert_uint_eq(decoded_pixel(&plain, 0, 0, 0), decoded_pixel(&ruled, 0, 9, 9));
    free(ruled.pixels);
    free(plain.pixels);
    call.query = "output=png&delay=100";
    assert_refused(&call, STATUS_INVALID, "/delay", "`gif`");
    call.query = "pixels=100";
    assert_refused(&call, STATUS_INVALID, "/pixels", "picture");
}

TEST(a_loop_starts_when_its_window_begins_to_repeat)
{
    Call call = {frames_endpoint, "output=gif&scale=4&loop&size=6,6&window=2,2,4,4",
                 .body = GLIDER};
    Decoded picture = call_for_picture(&call, "image/gif", decode_gif);
    ck_assert_uint_eq(picture.frames, 1);
    for (size_t y = 0; y < 4; y++)
        for (size_t x = 0; x < 4; x++)
            ck_assert_int_eq(decoded_cell(&picture, 0, SCALE, x, y) < 0x800000, x >= 2 && y >= 2);
    free(picture.pixels);
}

TEST(a_loop_survives_every_fault)
{
    assert_call_survives_every_fault(
        &(Call){frames_endpoint, "output=gif&scale=2&loop&rule=B2/S34H&window=0,0,3,3&margin=1",
                .body = "2o!"});
}

static const struct {
    Endpoint *endpoint;
    const char *query, *pointer, *words;
} refusals[] = {
    {life_endpoint, "output=svg&colors=fff,\"><script>", "/colors/1", "hex colour"},
    {life_endpoint, "output=png&colors=", "/colors", "without the #"},
    {life_endpoint, "output=png&colors=fff,000,f00", "/colors", "2 states"},
    {life_endpoint, "output=png&pixels=9&scale=2", "/pixels", "Drop one"},
    {life_endpoint, "output=png&gridlines&scale=2", "/gridlines", "below 3"},
    {life_endpoint, "margin=2", "/margin", "picture"},
    {frames_endpoint, "output=svg", "/output", "/life"},
    {frames_endpoint, "output=gif&delay=33", "/delay", "multiple of 10"},
    {frames_endpoint, "loop", "/loop", "`gif`"},
    {frames_endpoint, "output=gif&loop&every=3", "/every", "which is 4"},
    {frames_endpoint, "output=gif&loop&rule=B2/S", "/loop", "`from`"},
    {frames_endpoint, "output=gif&loop&size=4,4", "/loop",
     "has the period 1, and reaches it after 7. Start there with `from`."},
    {frames_endpoint, "output=gif&loop&rule=B2/S&window=0,0,9,9", "/loop",
     "proved for this one. For a longer"},
};

TEST_EACH(a_wrong_picture_option_is_refused, COUNT_OF(refusals))
{
    Call call = {refusals[_i].endpoint, refusals[_i].query, .body = GLIDER};
    assert_refused(&call, STATUS_INVALID, refusals[_i].pointer, refusals[_i].words);
}
