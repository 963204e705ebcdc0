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
        assert_ok(test_job(), collisions_find(&stepper, &set, 0, &collisions));
        ck_assert(collisions.next == (count == 3 ? 0 : NEVER));
        object_set_free(test_job(), &set);
        stepper_free(&stepper);
    }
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
