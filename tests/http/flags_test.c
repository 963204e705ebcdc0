#include "tests/http/harness/fixture.h"

#include "core/base/number.h"

typedef struct {
    int status;
    const char *output, *log;
} Invocation;

static Invocation run(const char *const *words)
{
    Grove grove = grove_spawn(words);
    int status = grove_wait(&grove);
    return (Invocation){status, keep(grove_read(grove.output)), keep(grove_read(grove.log))};
}

static void assert_one_line_failure(Invocation failed, int status, const char *words)
{
    ck_assert_int_eq(failed.status, status);
    ck_assert_str_eq(failed.output, "");
    assert_contains(failed.log, words);
    ck_assert_str_eq(strchr(failed.log, '\n'), "\n");
}

HTTP_TEST(version_is_printed)
{
    Invocation version = run(WORDS("--version"));
    ck_assert_int_eq(version.status, 0);
    ck_assert_str_eq(version.output, "grove " GROVE_VERSION "\n");
}

HTTP_TEST(help_gives_flags_and_defaults_even_when_a_variable_is_bad)
{
    Invocation help = run(WORDS("GROVE_PORT=none", "--help"));
    ck_assert_int_eq(help.status, 0);
    assert_contains(help.output, "--max-body SIZE");
    assert_contains(help.output, "(default: 64M)");
    assert_contains(help.output, "--health");
    assert_contains(help.output, "GROVE_TOKEN");
}

static const struct {
    const char *words[3], *message;
} mistakes[] = {
    {{"--prot", "1"}, "'--prot' is not a flag"},
    {{"serve"}, "'serve' is not a flag"},
    {{"--a\nb"}, "'--a\\x0Ab' is not a flag"},
    {{"--port"}, "--port needs a value"},
    {{"--port=65536"}, "--port must be a whole number from 0 to 65535, not '65536'"},
    {{"--workers", "0"}, "--workers must be a whole number from 1"},
    {{"--workers", "1.5"}, "--workers must be"},
    {{"--max-body", "-1"}, "--max-body must be a size"},
    {{"--max-body", "12MX"}, "--max-body must be a size"},
    {{"--max-memory", "99999999999999999G"}, "--max-memory must be a size"},
    {{"--timeout", "0"}, "--timeout must be a number of seconds"},
    {{"--timeout", "nan"}, "--timeout must be a number of seconds"},
    {{"--log", "loud"}, "--log must be text, json or off"},
    {{"--cors-origin", "example.com"}, "--cors-origin must be"},
    {{"--cors-origin", "https://example.com/"}, "--cors-origin must be"},
    {{"GROVE_PORT=tcp://svc:80"}, "GROVE_PORT must be a whole number"},
    {{"PORT=x"}, "grove: PORT must be a whole number"},
    {{"GROVE_TOKEN= "}, "GROVE_TOKEN is set but blank"},
    {{"GROVE_TOKEN="}, "GROVE_TOKEN is set but blank"},
    {{"GROVE_TOKEN_FILE="}, "GROVE_TOKEN_FILE is set but blank"},
    {{"--guest-timeout", "2"}, "--guest-timeout needs GROVE_TOKEN"},
    {{"GROVE_TOKEN=a", "--guest-timeout=31"}, "must not be longer than --timeout"},
};

HTTP_TEST_EACH(a_bad_setting_gives_one_line, COUNT_OF(mistakes))
{
    assert_one_line_failure(run(mistakes[_i].words), 2, mistakes[_i].message);
}

HTTP_TEST(the_first_line_says_whether_a_token_is_needed)
{
    assert_contains(keep(grove_read(service()->output)), " needs no token and is listening on ");
    const char *line = keep(grove_read(serve(WORDS("GROVE_TOKEN=secret"))->output));
    assert_contains(line, " needs a token and is listening on ");
    ck_assert_ptr_null(strstr(line, "secret"));
}

HTTP_TEST(a_port_in_use_gives_one_line)
{
    assert_one_line_failure(run(WORDS("--port", decimal(service()->port).string)), 1, "in use");
}

HTTP_TEST(a_flag_beats_its_variable_and_grove_port_beats_port)
{
    serve(WORDS("GROVE_WORKERS=bad", "GROVE_MAX_MEMORY=3g", "GROVE_QUEUE=", "PORT=bad",
                "GROVE_PORT=0", "--workers=3"));
    ck_assert_int_eq(http_metric(service(), "grove_workers"), 3);
    ck_assert_int_eq(http_metric(service(), "grove_queue_limit"), 3 * 32);
    ck_assert_int_eq(http_metric(service(), "grove_memory_limit_bytes"), INT64_C(3) << 30);
}

HTTP_TEST(health_asks_the_running_service)
{
    Decimal port = decimal(service()->port);
    ck_assert_int_eq(run(WORDS("--health", "--port", port.string)).status, 0);
    ck_assert_int_eq(run(WORDS("GROVE_HOST=0.0.0.0", "--health", "--port", port.string)).status, 0);
    ck_assert_int_eq(run(WORDS("GROVE_HOST=::", "--health", "--port", port.string)).status, 0);
    grove_stop(service());
    assert_one_line_failure(run(WORDS("--health", "--port", port.string)), 1, "Cannot reach");
}

HTTP_TEST(the_man_page_has_each_flag_of_each_help)
{
    const char *missing = run_shell(
        "page=$(\"$GROVE\" --man-page | sed 's/\\\\-/-/g')\n"
        "for command in '' $(\"$GROVE\" --help | sed -n 's/^  \\([a-z][a-z]*\\) .*/\\1/p'); do\n"
        "  \"$GROVE\" $command --help | sed -n 's/^  \\(-[a-z-]*\\) .*/\\1/p'\n"
        "done | sort -u | while read -r flag; do\n"
        "  case $page in *\"fB$flag\\\\fR\"*) echo found ;; *) echo \"$flag\" ;; esac\n"
        "done | sort -u");
    ck_assert_str_eq(missing, "found\n");
}

static const struct {
    const char *words, *offers;
} completions[] = {
    {"fr", "frames"},
    {"--guest", "--guest-timeout"},
    {"--log j", "json"},
    {"life --gener", "--generations"},
    {"life --por", ""},
    {"life --output mac", "macrocell"},
    {"life --output = mac", "macrocell"},
    {"life --output gi", ""},
    {"frames --output gi", "gif"},
    {"life --comments --max-b", "--max-body"},
    {"life --generations --max-b", ""},
    {"life li", ""},
    {"oranges --moves o", "octile"},
    {"routes --moves r", "raster"},
};

HTTP_TEST_EACH(bash_completes_commands_flags_and_choices, COUNT_OF(completions))
{
    char *script = NULL;
    ck_assert_int_gt(asprintf(&script,
                              "bash -uc 'compopt() { :; }; . <(\"$GROVE\" --bash-completion); "
                              "COMP_WORDS=(grove %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                              "_grove; printf %%s \"${COMPREPLY[*]}\"'",
                              completions[_i].words),
                     0);
    ck_assert_str_eq(run_shell(keep(script)), completions[_i].offers);
}
