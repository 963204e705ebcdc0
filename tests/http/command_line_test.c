/* The commands, run by a shell in a scratch folder, as a user would. */
#include "tests/http/harness/fixture.h"

#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define ENDLESS \
    "--pattern", "2o$2o!", "--rule", "B2/S", "--generations", "1e9", "--output", "summary"

static const struct {
    const char *script, *expected;
} scripts[] = {
    {"grove life p.rle", "#CXRLE Pos=1,-1 Gen=1\nx = 1, y = 3, rule = B3/S23\no$o$o!\n"},
    {"grove life --output plaintext <p.rle", "O\nO\nO\n"},
    {"gzip <p.rle | grove life - --generations=2 --output plaintext", "OOO\n"},
    {"grove life --pattern '3o!' --window -1,0,3,1 --output plaintext", "..O\n"},
    {"mv p.rle ./-p; grove life --output plaintext -o out -- -p; echo done; cat out",
     "done\nO\nO\nO\n"},
    {"grove frames p.rle --generations 2 --output summary | cut -c-14",
     "{\"generation\":\n{\"generation\":\n{\"generation\":\n{\"done\":true}\n"},
    {"echo 2,1 | grove oranges --include times --include timeline | cut -d, -f5-",
     "\"times\":[[0,1]],\"timeline\":[1]}\n"},
    {"GROVE_PORT=tcp://x GROVE_TOKEN=t GROVE_TIMEOUT=1e-9 grove analyze p.rle | cut -d, -f1",
     "{\"kind\":\"oscillator\"\n"},
    {"grove frames --help | grep -c -e '--every N' -e '--window' -e '--timeout' -e '--port'",
     "3\n"},
    {"echo old >out; grove life p.rle --generations x -o out; echo $?; cat out",
     "grove: --generations must be a whole number from 0 to 1000000000000000000, not "
     "'x'.\n1\nold\n"},
    {"printf '#C one line 3o!' | grove life 2>&1 | grep -c curl", "0\n"},
    {"grove life p.rle --comments --generations 0 | sed -n 3p; grove life --comments false p.rle | "
     "wc -l",
     "3o!\n3\n"},
    {"printf '#C mine\\n3o!' >out; grove life out -o out; grove life -o ./out <out; grep -c mine "
     "out; "
     "grove life out --comments false -o out; grep -c mine out",
     "1\n0\n"},
    {"grove frames p.rle --from 7 --generations 0 --output summary | cut -c-16",
     "{\"generation\":7,\n{\"done\":true}\n"},
    {"grove life --help | grep -c 'or gif'; grove frames --help | grep -c 'or gif'", "0\n1\n"},
    {"grove life none.rle; echo $?",
     "grove: Cannot read 'none.rle': No such file or directory.\n1\n"},
    {"grove life p.rle -o /dev/full; echo $?",
     "grove: Cannot write '/dev/full': No space left on device.\n1\n"},
    {"grove life p.rle --max-body 2; echo $?",
     "grove: The input is larger than 2 bytes, as it is or after gunzip. Raise --max-body.\n1\n"},
    {"grove life --pattern '2o$2o!' --rule B2/S --generations 1e9 --max-memory 4M 2>&1 | cut -d. "
     "-f1",
     "grove: The work does not fit in 4M of memory\n"},
    {"grove life --steps 2; echo $?", "grove: '--steps' is not a flag of grove life. Did you mean "
                                      "--generations? See grove life --help.\n2\n"},
    {"grove life --port 1 2>/dev/null; echo $?", "2\n"},
    {"grove life p.rle --rule; echo $?",
     "grove: --rule needs a value. See grove life --help.\n2\n"},
    {"grove life a b; echo $?", "grove: grove life takes one file, not both 'a' and 'b'.\n2\n"},
    {"grove life p.rle --timeout soon 2>/dev/null; echo $?", "2\n"},
    {"printf '2o$2o!' | grove life --rule B2/S --generations 1e9 --timeout 0.2 2>&1 | sed 's/n "
     "[1-9][0-9]*/n N/'",
     "grove: The work was stopped after 0.2 s, at generation N. Ask for less, or raise "
     "--timeout.\n"},

    /* A list may be a file. */
    {": >a.json; echo 1,1 | grove oranges --sources a.json; echo $?",
     "grove: 'a.json' is empty.\n1\n"},
    {"echo '{\"type\":\"Point\",\"coordinates\":[0.5,0.5]}' >a.GeoJSON; echo 1,1,1 | grove oranges "
     "--cell-size 1 --coordinates map --sources a.GeoJSON --sources 2.5:0.5 --output csv",
     "0,1,0\n"},
    {"printf '\\357\\273\\277[[[0,0],[0,1]]]\\r\\n' >p.json; printf "
     "'\\357\\273\\277\\n{\"5\":3}\\n' >l.json; "
     "echo 5,5 | grove routes --pairs p.json --legend l.json | grep -o '\"minutes\":[0-9]*'",
     "\"minutes\":3\n"},
    {"echo 1,1 | grove oranges --sources none.geojson; echo $?",
     "grove: Cannot read 'none.geojson': No such file or directory.\n1\n"},

    /* The extension of -o chooses the form. */
    {"for f in rle:rle cells:plaintext mc:macrocell png:png SVG:svg; do grove life p.rle -o "
     "a.${f%:*}; grove life p.rle --output ${f#*:} | cmp - a.${f%:*} && echo same; done",
     "same\nsame\nsame\nsame\nsame\n"},
    {"for f in png gif csv asc; do echo 2,1 | grove oranges -o a.$f; echo 2,1 | grove oranges "
     "--output $f | cmp - a.$f && echo same; done",
     "same\nsame\nsame\nsame\n"},
    {"grove frames p.rle -o a.gif; head -c 6 a.gif", "GIF89a"},
    {"grove life p.rle -o a.json; cut -c-18 a.json; grove life a.json -o b.cells; cat b.cells",
     "{\"pattern\":\"#CXRLE\nOOO\n"},
    {"grove life p.rle -o a.cells.gz; grove life p.rle --output plaintext -o b.GZ; zcat a.cells.gz "
     "b.GZ",
     "O\nO\nO\nO\nO\nO\n"},
    {"grove frames p.rle -o a.json.gz; grove frames p.rle >b; zcat a.json.gz | cmp - b; wc -l <b",
     "102\n"},
    {"grove life p.rle --output PlainText -o a.cells; cat a.cells", "O\nO\nO\n"},
    {"grove life p.rle --output cells -o a.cells; echo $?; ls -A",
     "grove: A .cells file holds plaintext, but --output is 'cells'. Change one.\n2\np.rle\n"},
    {"grove life p.rle --output png -o a.json.gz; echo $?",
     "grove: A .json file cannot hold the png that --output asks for. Use .png.\n2\n"},
    {"grove frames p.rle -o a.rle; echo $?",
     "grove: grove frames writes no .rle file. It writes .gif, .json.\n2\n"},
    {"for f in jpg LIF pdf.gz webp rle.zip; do grove life p.rle -o a.$f 2>/dev/null; printf $?; "
     "done; ls -A",
     "22222p.rle\n"},
    {"grove life p.rle -o a.jsonl; grove life p.rle -o a.txt; cut -c-6 a.jsonl; tail -n1 a.txt",
     "{\"patt\no$o$o!\n"},
    {"for w in 'routes a.tif' 'life a.tiff.gz' 'soups a.geojson' 'oranges a.svg' 'life "
     "a.csv' 'life a.gif' 'analyze a.png' 'soups a.csv' 'life a -o b'; do grove ${w%% *} -o ${w#* "
     "} 2>/dev/null; printf $?; done; ls -A",
     "222222222p.rle\n"},
    {"echo '{\"output\": \"plaintext\", \"pattern\": \"3o!\"}' >r; grove life r -o a.cells; cat "
     "a.cells; grove life r -o a.mc; echo $?",
     "O\nO\nO\ngrove: `output` is 'plaintext', but the extension of -o asks for macrocell. Change "
     "one.\n1\n"},
    {"echo '{\"output\": \"png\", \"pattern\": \"3o!\"}' | grove life -o a.json; ls -A",
     "grove: A .json file cannot hold the image/png that `output` asks for.\np.rle\n"},

    /* Only a whole reply replaces a file. */
    {"grove life p.rle -o p.rle; grove life p.rle --output plaintext; ls -A", "OOO\np.rle\n"},
    {"echo old >a; for f in a a.gz; do grove frames --pattern r-pentomino --generations 999 "
     "--output cells --max-reply 1K -o $f 2>/dev/null; echo $?; done; cat a; ls -A",
     "1\n1\nold\na\np.rle\n"},
    {"(ulimit -f 1; grove life p.rle --window 0,0,99,99 --output board -o ./p.rle.part; grove life "
     "--pattern acorn --generations 5000 -o p.rle; echo $?); cat p.rle; ls -A",
     "grove: Cannot write './p.rle.part': File too large.\ngrove: Cannot write 'p.rle': File too "
     "large.\n1\n3o!\np.rle\n"},
    {"echo old >a; for s in TERM HUP; do \"$binary\" frames p.rle --generations 1e15 -o a & until "
     "[ -s .grove-* ]; do sleep 0.01; done; kill -$s $!; wait $! 2>/dev/null; echo $?; done; cat "
     "a; ls -A",
     "143\n129\nold\na\np.rle\n"},
    {"grove life --pattern acorn --rule B2/S --generations 1e9 -o no/a; mkdir d; grove life p.rle "
     "-o d; ln -s loop loop; grove life p.rle -o loop 2>&1 | cut -d: -f2",
     "grove: Cannot write 'no/a': No such file or directory.\ngrove: Cannot write 'd': Is a "
     "directory.\n Cannot write 'loop'\n"},
    {"umask 027; echo old >a; chmod 664 a; grove life p.rle -o a; grove life p.rle -o b; stat -c "
     "%a a b",
     "664\n640\n"},
    {"mkdir d; echo old >d/old; ln -s old d/a; ln -s d/a b.cells; ln -s new d/c.cells; grove life "
     "p.rle -o b.cells; grove life p.rle -o d/c.cells; cat d/old d/new; readlink b.cells d/a "
     "d/c.cells",
     "O\nO\nO\nO\nO\nO\nd/a\nold\nnew\n"},
    {"mkfifo a.cells; cat a.cells & grove life p.rle -o a.cells; wait; stat -c %F a.cells",
     "O\nO\nO\nfifo\n"},
    {"{ echo first; grove life p.rle --output plaintext -o /dev/stdout; echo last; } >a; grove "
     "life p.rle --output plaintext -o /dev/fd/3 3>>a; cat a",
     "first\nO\nO\nO\nlast\nO\nO\nO\n"},
};

HTTP_TEST_EACH(a_command_prints_its_reply_or_one_line, COUNT_OF(scripts))
{
    char *script = NULL;
    ck_assert_int_gt(
        asprintf(
            &script,
            "exec 2>&1 </dev/null; binary=$(realpath \"$GROVE\"); grove() { \"$binary\" \"$@\"; }\n"
            "scratch=$(mktemp -d) && cd \"$scratch\" || exit; echo '3o!' >p.rle\n"
            "%s\nrm -r \"$scratch\"",
            scripts[_i].script),
        0);
    ck_assert_str_eq(run_shell(keep(script)), scripts[_i].expected);
}

/* Returns the terminal's other end. */
static int start_on_terminal(const char *const *words, pid_t *child)
{
    int terminal = -1;
    *child = forkpty(&terminal, NULL, NULL, NULL);
    ck_assert_int_ge(*child, 0);
    if (*child == 0) {
        const char *binary = getenv("GROVE");
        signal(SIGINT, SIG_DFL);
        alarm(60);
        if (binary)
            execv(binary, (char *const *)words);
        _exit(127);
    }
    return terminal;
}

static void await_words(int terminal, const char *words)
{
    char seen[4096] = "";
    for (size_t used = 0; !strstr(seen, words);) {
        ssize_t count = read(terminal, seen + used, sizeof seen - 1 - used);
        ck_assert_msg(count > 0, "'%s' is not in: %s", words, seen);
        used += (size_t)count;
    }
}

HTTP_TEST(long_work_shows_its_progress_on_a_terminal_until_ctrl_c)
{
    pid_t child = 0;
    int status = 0, terminal = start_on_terminal(WORDS("grove", "life", ENDLESS), &child);
    await_words(terminal, " of 1000000000");
    ck_assert_int_eq(write(terminal, "\x03", 1), 1);
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    close(terminal);
}

HTTP_TEST(a_picture_is_not_written_to_a_terminal)
{
    pid_t child = 0;
    int status = 0;
    int terminal =
        start_on_terminal(WORDS("grove", "life", "--pattern", "3o!", "--output", "png"), &child);
    await_words(terminal, "Use -o FILE");
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(WEXITSTATUS(status), 1);
    close(terminal);
}

HTTP_TEST(over_http_a_time_limit_says_which_generation_was_reached)
{
    serve(WORDS("--timeout", "0.2"));
    const HttpReply *reply = post("/life?generations=1e9&rule=B2/S", "#CXRLE Gen=1000000\n2o$2o!");
    assert_problem(reply, 422, "time-limit", "at generation 10");
    ck_assert_int_gt(json_integer_value(json_object_get(reply->json, "generation")), 1000000);
}

HTTP_TEST(the_service_stops_cleanly_when_its_terminal_is_closed)
{
    pid_t child = 0;
    int status = 0,
        terminal = start_on_terminal(WORDS("grove", "--host", "127.0.0.1", "--port", "0"), &child);
    await_words(terminal, "is listening");
    kill(child, SIGHUP);
    await_words(terminal, "SIGHUP changes nothing");
    close(terminal);
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
}
