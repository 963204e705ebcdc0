/*
 * A title above a grid or a pattern, such as `Rule: B2/S`, may be meant as an option. Titles are
 * never obeyed, so one that gives an option a valid value other than the one in force is refused.
 */
#pragma once

#include "server/api/options.h"

/* `target` is the struct that the route's options were read into. */
MUST_CHECK Status title_options_check(Job *job, const Titles *titles, const RouteOptions route[],
                                      const void *target);

/* For a TitleJudge. */
static inline SettingVerdict setting_verdict(bool is_in_force)
{
    return is_in_force ? SETTING_IN_FORCE : SETTING_LOST;
}
