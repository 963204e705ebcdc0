#include "server/api/advice.h"

typedef struct {
    const char *name; /* Released names never change. */
    const char *advice;
    const char *for_command; /* NULL if it is the same, and "" if there is none. */
} Advice;

static const Advice table[CAUSES] = {
    /* Reading */
    [CAUSE_LINES_JOINED] =
        {"lines-joined",
         "`curl -d @file` joins the lines of a file: use --data-binary instead. fetch() "
         "flattens an array: pass it through JSON.stringify().",
         ""},
    [CAUSE_OPTION_IN_TEXT] = {"option-in-text",
                              "Send options as query parameters, or send strict JSON.",
                              "Give options as flags."},
    [CAUSE_FOREIGN_FILE] = {"foreign-file", "", NULL},
    [CAUSE_FOREIGN_IMAGE] = {"foreign-image", "Save a map as PNG, or a Life pattern as RLE.", NULL},
    [CAUSE_MAP_AS_BOARD] = {"map-as-board", "Send it to /oranges.", "Use grove oranges."},
    [CAUSE_TABLE_AS_PATTERN] = {"table-as-pattern",
                                "It goes in `rule_file`, or after the ! of an RLE pattern.", NULL},
    [CAUSE_NO_PATTERN] = {"no-pattern", "Rows of 0 and 1 go in `board`.", NULL},
    [CAUSE_PATTERN_AS_BOARD] = {"pattern-as-board",
                                "If this is a pattern file, send it as `pattern`.", NULL},

    /* Life */
    [CAUSE_B0_ON_PLANE] = {"b0-on-plane", "Use a `board`, with a bounded or torus `topology`.",
                           NULL},
    [CAUSE_B0_IN_FILE] = {"b0-in-file", "Ask for `board` or `cells`.", NULL},
    [CAUSE_CELLS_OUTSIDE_GRID] = {"cells-outside-grid", "Use a larger grid, or move the pattern.",
                                  NULL},
    [CAUSE_STATE_NOT_IN_RULE] = {"state-not-in-rule", "", NULL},
    [CAUSE_UNKNOWN_RULE] = {"unknown-rule",
                            "Send its .rule file as `rule_file`, or after the ! of an RLE pattern, "
                            "or start Grove with --rules DIR.",
                            "Give its .rule file with --rule-file FILE, or after the ! of an RLE "
                            "pattern, or its folder with --rules DIR."},

    /* Oranges */
    [CAUSE_NEEDS_LEGEND] = {"needs-legend",
                            "To give other values a meaning, set `legend`, or `costs` for numbers.",
                            NULL},
    [CAUSE_NOT_IN_LEGEND] = {"not-in-legend",
                             "Add a key to `legend`, or the key `other` for all that is left.",
                             NULL},
    [CAUSE_DEGREES_IN_CELLS] =
        {"degrees-in-cells",
         "Set `unit` to `map` to count in metres, or `degrees` to false to count in cells.", NULL},
    [CAUSE_NO_COST] = {"no-cost",
                       "If it marks a wall or a gap, say so in `legend`, as in -1:empty.", NULL},
    [CAUSE_IMAGE_DAMAGED] = {"image-damaged",
                             "Send all of it; with curl, use --data-binary, not -d.", ""},

    /* Writing */
    [CAUSE_OUTPUT_TOO_LARGE] = {"output-too-large", "Ask for less, or raise --max-reply.", NULL},
    [CAUSE_PICTURE_TOO_LARGE] = {"picture-too-large",
                                 "Lower `scale`, or leave it out to fit the picture.", NULL},
    [CAUSE_ANIMATION_TOO_LONG] = {"animation-too-long", "Ask for fewer frames, or a lower `scale`.",
                                  NULL},

    /* Options */
    [CAUSE_NO_INPUT] = {"no-input", "Send a JSON object, or a file as it is, as the body.", ""},
    [CAUSE_UNKNOWN_NAME] = {"unknown-name", "GET /life/patterns lists the names.", ""},
    [CAUSE_REPLY_CUT] =
        {"reply-cut",
         "To go on with just these cells, drop `generation`, `population`, `bounds` and `extent`.",
         NULL},
    [CAUSE_NO_PERIOD] = {"no-period",
                         "For a longer period, raise `generations`. Otherwise drop `loop`.", NULL},
    [CAUSE_MAP_CIRCLES_EARTH] = {"map-circles-earth",
                                 "If none needs to cross there, set `topology` to `bounded`.",
                                 NULL},
    [CAUSE_ANIMATION_OF_ONE_FRAME] = {"animation-of-one-frame",
                                      "Ask /life/frames for it, or ask here for `png`.",
                                      "Use grove frames, or ask here for `png`."},
    [CAUSE_STILL_OF_MANY_FRAMES] = {"still-of-many-frames",
                                    "Ask /life for it, or ask here for `gif`.",
                                    "Use grove life, or ask here for `gif`."},

    [CAUSE_PATTERN_TOO_LARGE] = {"pattern-too-large",
                                 "Ask for a part with `window`, or for `output` `macrocell` or "
                                 "`summary`, or raise --max-reply.",
                                 NULL},
    [CAUSE_ANIMATION_TOO_LARGE] =
        {"animation-too-large",
         "Ask for fewer `generations` or a larger `every`, or raise --max-reply.", NULL},
    [CAUSE_SPREAD_TOO_LARGE] =
        {"spread-too-large",
         "Ask for less with `include`, `targets` and `paths`, or raise --max-reply.", NULL},
    [CAUSE_ROUTES_TOO_LARGE] = {"routes-too-large",
                                "Ask for less with `pairs` and `paths`, or raise --max-reply.",
                                NULL},

    /* The body */
    [CAUSE_GZIP_DAMAGED] = {"gzip-damaged", "Send all of it; with curl, use --data-binary, not -d.",
                            ""},

    /* HTTP */
    [CAUSE_LENGTH_UNCLEAR] = {"length-unclear",
                              "Send either one Content-Length or Transfer-Encoding: chunked.", ""},
    [CAUSE_HEAD_TOO_LONG] = {"head-too-long", "Send what is large in the body of a POST.", ""},
    [CAUSE_NO_SUCH_ROUTE] = {"no-such-route", "/openapi.yaml lists the routes.", ""},
    [CAUSE_TOKEN_NEEDED] = {"token-needed",
                            "Send it in the header 'Authorization: Bearer <token>'.", ""},
    [CAUSE_UNKNOWN_ENCODING] = {"unknown-encoding", "Send the body plain, or as gzip.", ""},
    [CAUSE_BODY_WITHOUT_POST] = {"body-without-post", "Leave it out, or use POST.", ""},
    [CAUSE_FORM_DAMAGED] = {"form-damaged",
                            "Let curl -F or FormData write the form and its Content-Type.", ""},

    /* Limits */
    [CAUSE_UPLOAD_TIMEOUT] = {"upload-timeout", "Send it faster, or raise --upload-timeout.", NULL},
    [CAUSE_BODY_LIMIT] = {"body-limit", "Send less, or raise --max-body.", "Raise --max-body."},
    [CAUSE_TIME_LIMIT] = {"time-limit", "Ask for less, or raise --timeout.", NULL},
    [CAUSE_MEMORY_LIMIT] = {"memory-limit", "Ask for less, or raise --max-memory.", NULL},
    [CAUSE_MEMORY_IN_USE] = {"memory-in-use", "Try again shortly, or raise --max-memory.", NULL},
    [CAUSE_QUEUE_FULL] = {"queue-full", "Try again shortly, or raise --workers or --queue.", NULL},
    [CAUSE_CONNECTION_LIMIT] = {"connection-limit",
                                "Try again shortly, or raise --max-connections.", NULL},
    [CAUSE_GUEST_LIMIT] = {"guest-limit", "That is a guest's limit. Ask for less, or send a token.",
                           ""},
    [CAUSE_GUEST_SHARE_IN_USE] = {"guest-share-in-use", "Try again shortly, or send a token.", ""},
    [CAUSE_SHUTTING_DOWN] = {"shutting-down", "Send the request again.", NULL},
};

const char *cause_name(Cause cause)
{
    return table[cause].name;
}

const char *advice_for(Cause cause, FrontEnd front_end)
{
    const Advice *row = &table[cause];
    const char *advice =
        front_end == FRONT_END_COMMAND && row->for_command ? row->for_command : row->advice;
    return advice && *advice ? advice : NULL;
}
