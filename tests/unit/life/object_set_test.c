#include "core/life/analysis/object_set.h"
#include "tests/support/life_oracle.h"
#include "tests/support/test_job.h"

static ObjectSet object_set_of(Stepper *stepper, const CellSpan objects[], size_t count)
{
    ObjectSet set = {0};
    for (size_t i = 0; i < count; i++) {
        bool added = false;
        assert_ok(test_job(), object_set_add(stepper, &set, objects[i], 2, &added));
        ck_assert(added);
    }
    return set;
}

TEST(three_objects_can_collide_where_no_two_do)
{
    Rule rule = totalistic_rule(1 << 3, 1 << 0);
    static const LiveCell dots[] = {{.x = 0, .y = 0}, {.x = 2, .y = 0}, {.x = 1, .y = 2}};
    const CellSpan objects[] = {{&dots[0], 1}, {&dots[1], 1}, {&dots[2], 1}};
    for (size_t count = 2; count <= 3; count++) {
        Stepper stepper;
        stepper_init(&stepper, test_job(), &rule, 1000);
        ObjectSet set = object_set_of(&stepper, objects, count);
        Collisions collisions;
        assert_ok(test_job(), collisions_find(&stepper, &set, 0, COLLISIONS_ALL, &collisions));
        ck_assert(collisions.next == (count == 3 ? 0 : NEVER));
        object_set_free(test_job(), &set);
        stepper_free(&stepper);
    }
}

/* More blocks and gliders of two headings than one leaf of an index holds, on a loose lattice. */
static ObjectSet scattered_objects(Stepper *stepper, Random *random)
{
    static const LiveCell shapes[][5] = {
        {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}},
        {{1, 0, 0}, {2, 1, 0}, {0, 2, 0}, {1, 2, 0}, {2, 2, 0}},
        {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, 1, 0}, {1, 2, 0}},
    };
    ObjectSet set = {.epoch = 1000};
    for (int64_t i = 0; i < 144; i++) {
        size_t shape = random_below(random, COUNT_OF(shapes));
        Point at = {i % 12 * 200 + (int64_t)random_below(random, 180),
                    i / 12 * 200 + (int64_t)random_below(random, 180)};
        CellList list = {0};
        bool added = false;
        Status status =
            cell_list_append(stepper->job, &list, (CellSpan){shapes[shape], shape ? 5 : 4}, at);
        if (status == STATUS_OK)
            status = object_set_add(stepper, &set, cell_list_span(&list), 4, &added);
        if (status != STATUS_OK || !added)
            ck_abort_msg("Object %d was not added.", (int)i);
        cell_list_free(stepper->job, &list);
    }
    return set;
}

static Collisions collisions_of(Stepper *stepper, const ObjectSet *set)
{
    Collisions collisions;
    stepper->effort = INT64_MAX;
    if (collisions_find(stepper, set, 0, COLLISIONS_ALL, &collisions) != STATUS_OK)
        ck_abort_msg("%s", stepper->job->error.detail);
    return collisions;
}

/* The objects lie so thinly that no three ever meet. */
TEST(the_first_collision_of_many_objects_is_the_first_of_any_pair)
{
    Random random = {1};
    Stepper stepper;
    stepper_init(&stepper, test_job(), rule_conway(), INT64_MAX);
    for (int round = 0; round < 5; round++) {
        ObjectSet set = scattered_objects(&stepper, &random), pair = set;
        Wide first = NEVER;
        for (size_t i = 0; i < set.count; i++) {
            for (size_t j = 0; j < i; j++) {
                Object two[] = {set.objects[i], set.objects[j]};
                pair.objects = two;
                pair.count = 2;
                Wide next = collisions_of(&stepper, &pair).next;
                first = MIN(first, next);
            }
        }
        ck_assert(first < NEVER && collisions_of(&stepper, &set).next == first);
        object_set_free(test_job(), &set);
    }
    stepper_free(&stepper);
}

static Status find_collisions(Job *job, const void *set)
{
    Stepper stepper;
    stepper_init(&stepper, job, rule_conway(), INT64_MAX);
    Collisions collisions;
    Status status = collisions_find(&stepper, set, 0, COLLISIONS_ALL, &collisions);
    stepper_free(&stepper);
    return status;
}

TEST(the_search_for_collisions_survives_every_fault)
{
    Stepper stepper;
    stepper_init(&stepper, test_job(), rule_conway(), INT64_MAX);
    ObjectSet set = scattered_objects(&stepper, &(Random){1});
    assert_survives_every_fault(find_collisions, &set);
    object_set_free(test_job(), &set);
    stepper_free(&stepper);
}

TEST(objects_that_trade_places_shorten_the_period)
{
    static const LiveCell row[] = {{.x = 0, .y = 1}, {.x = 1, .y = 1}, {.x = 2, .y = 1}};
    static const LiveCell column[] = {{.x = 1, .y = 0}, {.x = 1, .y = 1}, {.x = 1, .y = 2}};
    Stepper stepper;
    stepper_init(&stepper, test_job(), rule_conway(), 1000);
    ObjectSet blinkers = object_set_of(&stepper, (CellSpan[]){{row, 3}, {column, 3}}, 2);
    Motion motion;
    assert_ok(test_job(), object_set_motion(test_job(), &blinkers, 100, &motion));
    ck_assert_int_eq(motion.period, 1);
    object_set_free(test_job(), &blinkers);
    stepper_free(&stepper);
}
