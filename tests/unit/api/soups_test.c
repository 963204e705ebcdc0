/* A search is compared with the sum of /life/analyze over its soups. */
#include "core/life/analysis/soup.h"
#include "tests/support/assert_call.h"
#include "tests/support/random.h"
#include "tests/support/threaded_job.h"

#include <stdio.h>
#include <stdlib.h>

static json_t *ask(Job *job, Endpoint *endpoint, const char *query)
{
    Reply reply;
    assert_ok(job, call_endpoint(job, &(Call){endpoint, query, .body = ""}, &reply));
    json_t *json = json_loadb(reply.body.bytes, reply.body.length, 0, NULL);
    reply_free(job, &reply);
    ck_assert_uint_eq(job->memory_used, 0);
    return json;
}

/* The reply comes without its `symmetry`. */
static json_t *search_symmetric(Job *job, const char *symmetry, const char *options, int first,
                                int count)
{
    char query[200];
    snprintf(query, sizeof query, "seed=sum&symmetry=%s&first=%d&count=%d&%s", symmetry, first,
             count, options);
    json_t *reply = ask(job, soups_endpoint, query);
    ck_assert_str_eq(json_string_value(json_object_get(reply, "symmetry")), symmetry);
    json_object_del(reply, "symmetry");
    return reply;
}

static json_t *search(Job *job, const char *options, int first, int count)
{
    return search_symmetric(job, "C1", options, first, count);
}

static json_int_t number_at(const json_t *object, const char *name)
{
    return json_integer_value(json_object_get(object, name));
}

/* One soup's analysis, in the form of a search's reply. */
static json_t *analyze(const char *symmetry, const char *options, int soup)
{
    char query[200];
    snprintf(query, sizeof query, "pattern=soup-%s:sum%d&%s", symmetry, soup, options);
    json_t *analysis = ask(test_job(), analyze_endpoint, query), *entry = NULL;
    json_t *census = json_object_get(analysis, "census");
    size_t i = 0;
    json_array_foreach(census, i, entry)
    {
        json_object_del(entry, "cells");
        json_object_set_new(entry, "first", json_integer(soup));
    }
    json_t *reply =
        json_is_null(census)
            ? json_pack("{si s[] s[] s[i]}", "soups", 1, "census", "longest", "unsettled", soup)
            : json_pack("{si sO s[{si sI sI}] s[]}", "soups", 1, "census", census, "longest",
                        "soup", soup, "lifespan", number_at(analysis, "lifespan"), "population",
                        number_at(analysis, "population"), "unsettled");
    json_decref(analysis);
    return reply;
}

typedef bool Order(const json_t *a, const json_t *b);

static void insert_in_order(json_t *array, json_t *item, Order *is_before)
{
    size_t place = 0;
    while (place < json_array_size(array) && !is_before(item, json_array_get(array, place)))
        place++;
    json_array_insert(array, place, item);
}

static bool is_commoner(const json_t *a, const json_t *b)
{
    if (number_at(a, "count") != number_at(b, "count"))
        return number_at(a, "count") > number_at(b, "count");
    return strcmp(json_string_value(json_object_get(a, "apgcode")),
                  json_string_value(json_object_get(b, "apgcode"))) < 0;
}

static bool lives_longer(const json_t *a, const json_t *b)
{
    return number_at(a, "lifespan") > number_at(b, "lifespan");
}

static void add_entry(json_t *census, json_t *entry)
{
    for (size_t i = 0; i < json_array_size(census); i++) {
        json_t *known = json_array_get(census, i);
        if (json_equal(json_object_get(known, "apgcode"), json_object_get(entry, "apgcode"))) {
            json_object_set_new(
                entry, "count",
                json_integer(number_at(known, "count") + number_at(entry, "count")));
            json_object_set(entry, "first", json_object_get(known, "first"));
            json_array_remove(census, i);
            break;
        }
    }
    insert_in_order(census, entry, is_commoner);
}

/* The part's soups follow the sum's. Releases the part. */
static void add_reply(json_t *sum, json_t *part)
{
    json_t *longest = json_object_get(sum, "longest"), *item = NULL;
    size_t i = 0;
    json_object_set_new(sum, "soups",
                        json_integer(number_at(sum, "soups") + number_at(part, "soups")));
    json_array_foreach(json_object_get(part, "census"), i, item)
    {
        add_entry(json_object_get(sum, "census"), item);
    }
    json_array_foreach(json_object_get(part, "longest"), i, item)
    {
        insert_in_order(longest, item, lives_longer);
        json_array_remove(longest, 10);
    }
    json_array_extend(json_object_get(sum, "unsettled"), json_object_get(part, "unsettled"));
    json_decref(part);
}

static json_t *empty_reply(void)
{
    return json_pack("{si s[] s[] s[]}", "soups", 0, "census", "longest", "unsettled");
}

/* Releases the first. */
static void assert_same(json_t *reply, const json_t *expected)
{
    if (!json_equal(reply, expected))
        ck_abort_msg("%.1500s\nis not\n%.1500s", json_dumps(reply, JSON_COMPACT),
                     json_dumps(expected, JSON_COMPACT));
    json_decref(reply);
}

static const char *const settings[] = {
    "rule=B3/S23",  "rule=B36/S23",  "rule=B3678/S34678", "rule=B2-a/S12",
    "rule=B2/S34H", "rule=B2/S013V", "rule=B/S012345678", "rule=B36/S125&generations=150",
};

TEST_EACH(a_search_is_the_sum_of_its_analyses_however_it_is_shared_out, COUNT_OF(settings))
{
    enum { FIRST = 92, COUNT = 16 };
    json_t *expected = empty_reply();
    for (int soup = FIRST; soup < FIRST + COUNT; soup++)
        add_reply(expected, analyze("C1", settings[_i], soup));
    ck_assert_uint_gt(json_array_size(json_object_get(expected, "census")), 0);
    assert_same(search(test_job(), settings[_i], FIRST, COUNT), expected);

    Random random = {_i};
    json_t *sum = empty_reply();
    for (int done = 0, count = 0; done < COUNT; done += count) {
        count = (int)random_below(&random, COUNT - done + 1);
        add_reply(sum, search(test_job(), settings[_i], FIRST + done, count));
    }
    assert_same(sum, expected);

    for (unsigned threads = 2; threads <= 5; threads += 3) {
        ThreadedJob threaded;
        Job *job = threaded_job_start(&threaded, threads);
        threaded.yield_interval = threads % 2 ? threads : 0;
        job->poll_interval = 5000;
        assert_same(search(job, settings[_i], FIRST, COUNT), expected);
        ck_assert_uint_gt(threaded.loops, threads % 2);
        threaded_job_stop(&threaded);
    }
    json_decref(expected);
}

enum { SYMMETRIES = 20 };

TEST_EACH(a_symmetric_search_is_the_sum_of_its_analyses, SYMMETRIES)
{
    enum { COUNT = 12 };
    const char *symmetry = soup_symmetry_names[_i], *rule = _i % 3 ? "rule=Life" : "rule=HighLife";
    json_t *expected = empty_reply();
    for (int soup = 0; soup < COUNT; soup++)
        add_reply(expected, analyze(symmetry, rule, soup));
    ck_assert_uint_gt(json_array_size(json_object_get(expected, "census")), 0);
    assert_same(search_symmetric(test_job(), symmetry, rule, 0, COUNT), expected);
    json_decref(expected);
}

/* Cell (x, y) is at [REACH + y][REACH + x]. */
enum { REACH = 16 };
typedef struct {
    bool cells[2 * REACH][REACH + 256];
} SoupPicture;

static SoupPicture picture_of(const char *soup)
{
    char query[100];
    snprintf(query, sizeof query, "generations=0&output=cells&pattern=%s:grove7", soup);
    json_t *reply = ask(test_job(), life_endpoint, query), *cell = NULL;
    SoupPicture picture = {0};
    size_t i = 0;
    json_array_foreach(json_object_get(reply, "cells"), i, cell)
    {
        json_int_t x = json_integer_value(json_array_get(cell, 0));
        picture.cells[REACH + json_integer_value(json_array_get(cell, 1))][REACH + x] = true;
    }
    json_decref(reply);
    return picture;
}

/* The symmetry's parts: the square, its transpose, or a triangle; and then the mirrors. */
static const char *const parts[SYMMETRIES] = {
    "S",           "S Sxy",       "S Sxy",       "S Sxy",       "S Sxy Tx Ty",
    "S Sxy Tx Ty", "S Sy",        "S Sy",        "U",           "S Sx Sy Sxy",
    "S Sx Sy Sxy", "S Sx Sy Sxy", "U Uxy Lx Ly", "U Uxy Lx Ly", "U Ux Uy Uxy",
    "U Ux Uy Uxy", "S",           "S",           "S",           "S",
};

/* Marks what one cell of the C1 soup adds to a part. */
static void mark_part(SoupPicture *picture, const char *name, Text part, int x, int y)
{
    char digit = name[strlen(name) - 1], kind = *part.bytes;
    int a = digit == '2' || digit == '4', b = digit == '4' || strcmp(name, "D2_+2") == 0;
    if ((kind == 'U' && x < y) || (kind == 'L' && x > y))
        return;
    if (is_digit(*name)) {
        int bit = 16 * y + x, width = 256 / (*name - '0');
        x = bit % width;
        y = bit / width;
    }
    for (int transposed = kind == 'T'; transposed <= (kind != 'S'); transposed++) {
        int column = transposed ? y : x, row = transposed ? x : y;
        column = memchr(part.bytes, 'x', part.length) ? -column - a : column;
        row = memchr(part.bytes, 'y', part.length) ? -row - b : row;
        picture->cells[REACH + row][REACH + column] = true;
    }
}

TEST_EACH(a_symmetric_soup_is_the_union_of_its_parts, SYMMETRIES)
{
    ck_assert_ptr_null(soup_symmetry_names[SYMMETRIES]);
    const char *name = soup_symmetry_names[_i];
    SoupPicture square = picture_of("soup"), expected = {0};
    for (const char *part = parts[_i]; *part; part += strspn(part, " ")) {
        Text letters = {part, strcspn(part, " ")};
        for (int cell = 0; cell < 256; cell++)
            if (square.cells[REACH + cell / 16][REACH + cell % 16])
                mark_part(&expected, name, letters, cell % 16, cell / 16);
        part += letters.length;
    }
    char soup[20];
    snprintf(soup, sizeof soup, "soup-%s", name);
    SoupPicture found = picture_of(soup);
    ck_assert_msg(memcmp(&found, &expected, sizeof found) == 0, "%s differs", name);
}

TEST(threads_that_run_short_of_memory_leave_their_soups_to_one)
{
    HeapJob heap;
    json_t *expected = search(heap_job_init(&heap), "rule=B3/S23", 0, 40);
    ThreadedJob threaded;
    Job *job = threaded_job_start(&threaded, 8);
    job->memory_limit = heap.memory_peak + heap.memory_peak / 4;
    assert_same(search(job, "rule=B3/S23", 0, 40), expected);
    threaded_job_stop(&threaded);
    json_decref(expected);
}

static unsigned one_thread_at_first(void *context)
{
    return ((ThreadedJob *)context)->heap.job.progress.done < 50 ? 1 : 3;
}

TEST(threads_that_fall_idle_join_a_search)
{
    json_t *expected = search(test_job(), "rule=B3678/S34678", 0, 150);
    ThreadedJob threaded;
    Job *job = threaded_job_start(&threaded, 3);
    threaded.host.threads = one_thread_at_first;
    assert_same(search(job, "rule=B3678/S34678", 0, 150), expected);
    ck_assert_uint_eq(threaded.loops, 1);
    threaded_job_stop(&threaded);
    json_decref(expected);
}

static size_t peak_memory(int count)
{
    HeapJob heap;
    json_decref(search(heap_job_init(&heap), "rule=B4/S34", 0, count));
    return heap.memory_peak;
}

TEST(memory_does_not_grow_with_the_count)
{
    ck_assert_uint_le(peak_memory(10000), peak_memory(4200) * 5 / 4);
}

TEST_EACH(an_exploding_soup_is_given_up_within_a_little_work, 3)
{
    const char *rules[] = {"rule=B2/S", "rule=B3/S234&generations=1e18", "rule=B1357/S1357"};
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    heap.stopping_poll = 1000;
    json_t *expected =
        json_pack("{si s[] s[] s[iii]}", "soups", 3, "census", "longest", "unsettled", 7, 8, 9);
    assert_same(search(job, rules[_i], 7, 3), expected);
    json_decref(expected);
}

TEST(a_stopped_search_tells_how_far_it_got)
{
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    heap.stopping_poll = 200;
    Reply reply;
    Call call = {soups_endpoint, "seed=a&first=1e6&count=1e18", .body = ""};
    assert_status(job, call_endpoint(job, &call, &reply), STATUS_STOPPED);
    ck_assert(job->progress.done > 0 && job->progress.done < 1000);
    reply_free(job, &reply);
}

static const struct {
    const char *query, *body;
    Status status;
    const char *pointer, *words;
} refusals[] = {
    {NULL, "", STATUS_INVALID, "/seed", "needs a `seed`"},
    {NULL, "{\"seed\":7}", STATUS_INVALID, "/seed", "string"},
    {"seed=a", "bo$2bo$3o!", STATUS_INVALID, NULL, "no pattern or grid"},
    {"seed=a&count=-1", "", STATUS_INVALID, "/count", "count"},
    {"seed=a&first=2e18", "", STATUS_INVALID, "/first", "first"},
    {"seed=a&symmetry=D8_2", "", STATUS_INVALID, "/symmetry", "`D8_4`"},
    {"seed=a&rule=B0/S", "", STATUS_UNSUPPORTED, "/rule", "B0"},
    {"seed=a&rule=B3/S23:T20,20", "", STATUS_INVALID, "/rule", "suffix"},
    {"seed=a&rule=345/2/4", "", STATUS_UNSUPPORTED, "/rule", ""},
};

TEST_EACH(what_cannot_be_searched_is_refused, COUNT_OF(refusals))
{
    Call call = {soups_endpoint, refusals[_i].query, .body = refusals[_i].body};
    assert_refused(&call, refusals[_i].status, refusals[_i].pointer, refusals[_i].words);
}

static const struct {
    const char *query, *body, *expected;
} soups_as_patterns[] = {
    {"generations=0", "soup:grove7\n",
     "{'population':132, 'bounds':{'x':0,'y':0,'width':16,'height':16}}"},
    {"generations=0&rule=B3/S23:T16,16", "Soup:grove7", "{'population':132, 'topology':'torus'}"},
    {"generations=0", "soup-d2_ 2:grove7", "{'bounds':{'x':0,'y':-16,'width':16,'height':32}}"},
    {"generations=0&rule=B3/S23:T16,32", "soup-D2_+2:grove7", "{'population':264}"},
    {"generations=0&size=40,40&center", "soup-D4_+4:grove7",
     "{'bounds':{'x':4,'y':4,'width':32,'height':32}}"},
};

TEST_EACH(a_soup_is_a_pattern, COUNT_OF(soups_as_patterns))
{
    Call call = {life_endpoint, soups_as_patterns[_i].query, .body = soups_as_patterns[_i].body};
    assert_reply_holds(&call, soups_as_patterns[_i].expected);
}

TEST(a_soup_needs_a_number_and_a_known_symmetry)
{
    Call call = {life_endpoint, "pattern=soup:grove", .body = ""};
    assert_refused(&call, STATUS_INVALID, "/pattern", "no number");
    call.query = "pattern=soup-D3:grove7";
    assert_refused(&call, STATUS_INVALID, "/pattern", "`1x256`, not 'D3'");
}

TEST(a_search_survives_every_fault)
{
    assert_call_survives_every_fault(
        &(Call){life_endpoint, "generations=0&pattern=soup-D2_x:a1", .body = ""});
    assert_call_survives_every_fault(
        &(Call){soups_endpoint, "seed=a&count=2&rule=B4/S34", .body = ""});
}
