/*
 * Reads a request, body and query alike, by a route's tables of options.
 *
 * An option is one row of a table. The row gives the JSON member, the query parameter, the form
 * field, the flag, its help, and the hints for a misspelt name. It also says which member of the
 * table's struct gets the value, and which values are valid:
 *
 *     {"every", AS_WHOLE(FramesRequest, every, 1, GENERATIONS_MAX), "N",
 *      "Generations from a frame to the next", .synonyms = "stride interval"},
 *
 * A default is whatever the struct holds before the request is read.
 */
#pragma once

#include "core/base/geometry.h"
#include "core/format/titles.h"
#include "server/api/advice.h"
#include "server/api/endpoint.h"
#include "server/api/value.h"

#include <stddef.h>

typedef struct Option Option;

/* Rows */

/*
 * A value of a few fields, each described by a row of its own. It is {"x": 1, "y": 2} or [1, 2] in
 * JSON, and may also be 1,2 in a query.
 */
typedef struct {
    const Option *fields; /* Ends with an empty row. */
    size_t required;      /* How many fields must be given. One more may follow them. */
    char separator;       /* Between the fields in a query. */
} Record;

typedef enum {
    TYPE_NONE, /* The empty row that ends a table. */
    TYPE_WHOLE,
    TYPE_REAL,
    TYPE_SWITCH,    /* True or false. A name without a value is true. */
    TYPE_SWITCH_OR, /* A choice whose first two names, true and false, are read as a switch is. */
    TYPE_CHOICE,
    TYPE_CHOICES, /* A list of choices. */
    TYPE_RECORD,
    TYPE_RECT,
    TYPE_WORD,
    TYPE_TEXT,
    TYPE_CUSTOM,
} OptionType;

/* What an option takes, and where it is stored. The AS_ macros below fill it in. */
typedef struct {
    OptionType type;
    size_t offset; /* In the table's struct. */
    union {
        struct {
            size_t size; /* Of the member: 4 or 8 bytes. */
            int64_t least, most;
            int64_t step;         /* If not 0, only multiples of it are valid, */
            const char *expected; /* and this names them in a problem. */
        } whole;
        struct {
            double least, most;
        } real;
        struct {
            const char *const *names; /* Ends in NULL. A name's index is its value. */
            unsigned unlisted; /* A bit for each name that is read, but that no problem suggests. */
        } choice;
        const Record *record;
        ValueReader *read; /* It gets the member as its target. */
    };
} OptionValue;

/* A string of any length. The owner frees `storage`. */
typedef struct {
    Text text; /* It lies in the request or in `storage`. */
    Buffer storage;
} GivenText;

/* NOLINTBEGIN(bugprone-macro-parentheses): types and members cannot stand in parentheses. */

/* The offset of a member. It does not compile unless the member has the given type. */
#define OFFSET_AS(Type, Struct, member) \
    _Generic(&((Struct *)0)->member, Type * : offsetof(Struct, member))
#define WHOLE_SIZE(Struct, member) \
    _Generic(((Struct *)0)->member, int32_t : 4, uint32_t : 4, int64_t : 8, uint64_t : 8)

/* clang-format off */
#define AS_WHOLE(Struct, member, least, most) AS_MULTIPLE(Struct, member, least, most, 0, NULL)
#define AS_MULTIPLE(Struct, member, least, most, step, expected) \
    {TYPE_WHOLE, offsetof(Struct, member),                       \
     .whole = {WHOLE_SIZE(Struct, member), least, most, step, expected}}
#define AS_REAL(Struct, member, least, most) \
    {TYPE_REAL, OFFSET_AS(double, Struct, member), .real = {least, most}}
#define AS_SWITCH(Struct, member) {TYPE_SWITCH, .offset = OFFSET_AS(bool, Struct, member)}
/* The member is an enum. */
#define AS_CHOICE(Struct, member, names) AS_CHOICE_UNLISTED(Struct, member, names, 0)
#define AS_CHOICE_UNLISTED(Struct, member, names, unlisted) \
    {TYPE_CHOICE, OFFSET_AS(unsigned, Struct, member), .choice = {names, unlisted}}
#define AS_SWITCH_OR(Struct, member, names) \
    {TYPE_SWITCH_OR, OFFSET_AS(unsigned, Struct, member), .choice = {names, 0}}
/* The member is an array, with a bool for each name. */
#define AS_CHOICES(Struct, member, names) \
    {TYPE_CHOICES, OFFSET_AS(bool, Struct, member[0]), .choice = {names, 0}}
#define AS_POINT(Struct, member, fields) \
    {TYPE_RECORD, OFFSET_AS(Point, Struct, member), .record = &(fields)}
#define AS_RECT(Struct, member) {TYPE_RECT, .offset = OFFSET_AS(Rect, Struct, member)}
#define AS_WORD(Struct, member) {TYPE_WORD, .offset = OFFSET_AS(Word, Struct, member)}
#define AS_TEXT(Struct, member) {TYPE_TEXT, .offset = OFFSET_AS(GivenText, Struct, member)}
/* For anything else, a function reads into one member, or into the whole struct. */
#define AS_CUSTOM(Struct, member, reader) {TYPE_CUSTOM, offsetof(Struct, member), .read = (reader)}
#define READ_BY(reader) {TYPE_CUSTOM, 0, .read = (reader)}
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

/* For a row's `given`: names a bool that becomes true when the option is given. */
#define SETS(Struct, member) (1 + OFFSET_AS(bool, Struct, member))

typedef enum {
    OPTION_BODY = 1,  /* The nameless row that takes a body that is a bare array or a file. */
    OPTION_INPUT = 2, /* It is another way to give what such a body holds. */
    OPTION_LIST = 4,  /* A query may repeat it. */
    OPTION_FILE = 8,  /* Its value is a file's text, so its flag takes a path. */
    OPTION_ECHO = 16, /* A member of a reply that is posted back. No list or help shows it. */
} OptionTrait;

struct Option {
    const char *name;
    OptionValue value;
    const char *placeholder, *meaning; /* For the help. */
    unsigned traits;
    const char *synonyms; /* Names that people try instead, between spaces; or NULL. */
    size_t given;         /* From SETS(), or 0. */
};

/* Tables */

/*
 * Says whether the one option that a file's title names is in force (see title_options.h). `title`
 * is the table's struct, zeroed and then given that option. `request` is the struct that the
 * request was read into. SETTING_UNKNOWN leaves it to a comparison of the stored values.
 */
typedef SettingVerdict TitleJudge(Job *job, const void *title, const void *request);

/* The options that are read into one struct. Several routes may share a table. */
typedef struct {
    const Option *options; /* Ends with an empty row. */
    size_t size;           /* Of the struct. */
    TitleJudge *judge;     /* Only for lists, and for defaults that depend on the input. */
} OptionTable;

/* A route has an array of these, which ends with an empty one. */
typedef struct {
    const OptionTable *table;
    size_t offset; /* Of the table's struct, within the struct that the route reads into. */
} RouteOptions;

extern const RouteOptions life_options[], frames_options[], analyze_options[], soups_options[],
    oranges_options[], routes_options[];

enum { OPTIONS_MAX = 48 };

typedef struct {
    const Option *option;
    size_t offset; /* As in RouteOptions. */
    bool is_given;
} OptionSlot;

/* The rows of all of a route's tables, in order. */
typedef struct {
    OptionSlot slots[OPTIONS_MAX];
    size_t count;
    OptionSlot body; /* Its option is NULL if the route takes no bare array or file. */
} OptionSet;

void option_set_init(OptionSet *set, const RouteOptions route[]);
/* The option of this name, or NULL. */
const Option *option_set_find(const OptionSet *set, Text name);
/* The name that this one is a near spelling or a synonym of, or NULL. */
const char *option_set_nearest(const OptionSet *set, Text name);

/* Reading */

/*
 * Reads each option that is given, in the order given, and refuses unknown and repeated ones. A
 * UTF-16 body is turned into UTF-8 in `transcoded`, so the caller frees that after its last text.
 */
MUST_CHECK Status options_read(Job *job, const Request *request, const RouteOptions route[],
                               void *target, Buffer *transcoded);
/* The same for a value that is a JSON object with options of its own. */
MUST_CHECK Status options_read_object(Value *value, const Option options[], void *target);
/* Reads one value into its table's struct. */
MUST_CHECK Status option_read(const Option *option, Value *value, void *target);

MUST_CHECK Status value_record(Value *value, const Record *record, void *target);
/* {x, y, width, height}, with at least one cell. */
MUST_CHECK Status value_rect(Value *value, Rect *rect);

/* Refuses a request that lacks its input. `names` is such as "`grid`". */
Status options_fail_missing(Job *job, const Request *request, const char *names);
/* Refuses the named option, which is valid by itself but does not go with the rest. */
PRINTF_LIKE(3) Status options_refuse(Job *job, const char *name, const char *format, ...);
/* The same as STATUS_AMBIGUOUS: the request could mean either of two things. */
PRINTF_LIKE(3) Status options_refuse_ambiguous(Job *job, const char *name, const char *format, ...);

/* Indexed by Topology; ends in NULL. */
extern const char *const topology_names[];
