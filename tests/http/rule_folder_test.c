#include "tests/http/harness/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define TABLE "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"

typedef struct {
    const char *name, *text;
} File;

static const char *path_in(const char *folder, File file)
{
    char *path = NULL;
    ck_assert_int_gt(asprintf(&path, "%s/%s", folder, file.name), 0);
    return keep(path);
}

/* The list ends with an empty file. */
static const char *make_folder(const File *files)
{
    char *folder = mkdtemp(keep(strdup(P_tmpdir "/grove-rules-XXXXXX")));
    ck_assert_ptr_nonnull(folder);
    for (; files->name; files++) {
        FILE *file = fopen(path_in(folder, *files), "w");
        ck_assert(file && fputs(files->text, file) >= 0 && fclose(file) == 0);
    }
    return folder;
}

static void remove_folder(const char *folder, const File *files)
{
    for (; files->name; files++)
        unlink(path_in(folder, *files));
    rmdir(folder);
}

HTTP_TEST(tables_are_loaded_once_and_found_by_name_alone)
{
    static const File files[] = {
        {"a.RULE", "@RULE Ripen\n" TABLE "1,0,0,0,0,2\n"},
        {"WireWorld.rule", "@RULE WireWorld\n" TABLE},
        {"Maze.rule", "@RULE Maze\n" TABLE "1,0,0,0,0,2\n"},
        {"Ripen-shared.rule", "@RULE Ripen-shared\n@COLORS\n1 0 0 0\n"},
        {"notes.txt", "Not a rule"},
        {0},
    };
    const char *folder = make_folder(files);
    serve(WORDS("--rules", folder));
    remove_folder(folder, files);

    assert_contains(post("/life?rule=ripen&output=cells", "o!")->body.bytes,
                    "{\"cells\":[[0,0,2]],\"generation\":1,\"population\":1,\"states\":[0,1],");
    ck_assert_ptr_null(json_object_get(post("/life?rule=Ripen", "[[1]]")->json, "rule_file"));
    assert_contains(post("/life?rule=WireWorld", "[[2]]")->body.bytes, "\"board\":[[3]]");
    assert_contains(post("/life?rule=Maze", "[[1]]")->body.bytes, "\"board\":[[2]]");
    assert_contains(
        post("/life", "x = 1, y = 1, rule = Ripen\nA!\n@RULE Ripen\n" TABLE)->body.bytes,
        "\"states\":[1,0]");
    assert_problem(post("/life?rule=a", "o!"), 422, "unsupported", "`rule_file`");
    assert_problem(post("/life?rule=a.rule", "o!"), 422, "unsupported", "--rules DIR");
    assert_problem(post("/life/soups?seed=1&rule=Ripen", ""), 422, "unsupported", "rule table");
}

static const char *etag_under(const char *table)
{
    const File files[] = {{"a.rule", table}, {0}};
    const char *folder = make_folder(files);
    serve(WORDS("--rules", folder));
    remove_folder(folder, files);
    return http_header(get("/life?rule=Ripen&pattern=o!"), "etag");
}

HTTP_TEST(the_etag_follows_the_tables_and_not_their_folder)
{
    const char *first = etag_under("@RULE Ripen\n" TABLE "1,0,0,0,0,2\n");
    ck_assert_str_eq(etag_under("@RULE Ripen\n" TABLE "1,0,0,0,0,2\n"), first);
    ck_assert_str_ne(etag_under("@RULE Ripen\n" TABLE "1,0,0,0,0,0\n"), first);
}

static const struct {
    File files[3];
    const char *words;
} faulty_folders[] = {
    {{{"Bad.rule", "@RULE Bad\n" TABLE "1,0,0,0,0,7\n"}}, "'Bad.rule' of --rules: Line 6"},
    {{{"a.rule", "@RULE Twin\n" TABLE}, {"b.rule", "@RULE Twin\n" TABLE}}, "named Twin"},
};

HTTP_TEST_EACH(a_faulty_folder_stops_the_start, COUNT_OF(faulty_folders))
{
    const char *folder = make_folder(faulty_folders[_i].files);
    Grove grove = grove_spawn(WORDS("--port", "0", "--rules", folder));
    int status = grove_wait(&grove);
    remove_folder(folder, faulty_folders[_i].files);
    ck_assert_int_eq(status, 2);
    assert_contains(keep(grove_read(grove.log)), faulty_folders[_i].words);
}
