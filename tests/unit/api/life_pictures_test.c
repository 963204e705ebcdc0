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
