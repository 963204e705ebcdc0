#include "server/base/config.h"

#include "tests/support/test.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define GIGA (UINT64_C(1) << 30)

static Config defaults_on(Machine machine)
{
    Config config;
    Error error;
    clearenv();
    ck_assert(config_read(&config, (char *[]){NULL}, machine, &error));
    return config;
}

TEST(defaults_follow_the_machine)
{
    Config small = defaults_on((Machine){1, GIGA / 4}),
           large = defaults_on((Machine){48, 64 * GIGA});
    ck_assert_int_eq(small.workers, 1);
    ck_assert_int_eq(small.max_memory, GIGA / 8);
    ck_assert_int_eq(large.workers, 48);
    ck_assert_int_eq(large.max_memory, 4 * GIGA);
    ck_assert_str_eq(large.host, "127.0.0.1");
    ck_assert_int_eq(large.port, 8080);
    ck_assert_int_eq(large.timeout, 30 * SECOND);
    ck_assert_int_eq(large.max_body, 64 << 20);
    ck_assert_int_eq(large.max_reply, 256 << 20);
}

static const struct {
    const char *files[6][2];
    Machine expected;
} containers[] = {
    {{{"list", "0::/\n"}, {"memory.max", "max\n"}, {"cpu.max", "max 100000\n"}}, {16, 8 * GIGA}},
    {{{"list", "0::/pod/one\n"},
      {"pod/memory.max", "1073741824\n"},
      {"pod/one/memory.max", "max\n"},
      {"pod/one/cpu.max", "150000 100000\n"}},
     {2, GIGA}},
    {{{"list", "4:memory:/docker/x\n2:cpu,cpuacct:/docker/x\n"},
      {"memory/memory.limit_in_bytes", "268435456\n"},
      {"cpu,cpuacct/cpu.cfs_quota_us", "50000\n"},
      {"cpu,cpuacct/cpu.cfs_period_us", "100000\n"}},
     {1, GIGA / 4}},
    {{{"list", "4:memory:/pod/x\n"},
      {"memory/memory.limit_in_bytes", "9223372036854771712\n"},
      {"memory/memory.stat", "cache 0\nrss 4096\nhierarchical_memory_limit 536870912\n"
                             "hierarchical_memsw_limit 4096\n"}},
     {16, GIGA / 2}},
    {{{"list", "4:memory:/\n2:cpu:/\n"},
      {"memory/memory.limit_in_bytes", "9223372036854771712\n"},
      {"cpu/cpu.cfs_quota_us", "-1\n"},
      {"cpu/cpu.cfs_period_us", "100000\n"}},
     {16, 8 * GIGA}},
};

static void write_file(const char *path, const char *content)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        char folder[64];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
    FILE *file = fopen(path, "we");
    ck_assert_ptr_nonnull(file);
    fputs(content, file);
    fclose(file);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

TEST_EACH(a_container_s_limits_are_found, COUNT_OF(containers))
{
    char mount[] = "/tmp/grove-cgroup-XXXXXX";
    ck_assert(mkdtemp(mount) && chdir(mount) == 0);
    for (size_t i = 0; containers[_i].files[i][0]; i++)
        write_file(containers[_i].files[i][0], containers[_i].files[i][1]);
    Machine machine = {16, 8 * GIGA};
    machine_apply_cgroups(&machine, "list", mount);
    nftw(mount, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    ck_assert_int_eq(machine.cpus, containers[_i].expected.cpus);
    ck_assert_int_eq(machine.memory, containers[_i].expected.memory);
}

TEST(a_command_has_room_for_a_large_raster_unless_it_is_told_otherwise)
{
    Config config;
    Error error;
    char *words[] = {"--max-body=2M", NULL};
    ck_assert(config_read_for_command(&config, words, machine_measure(), &error));
    ck_assert_uint_eq(config.max_body, 2 << 20);
    ck_assert_uint_gt(config.max_reply, sizeof(double) * 8192 * 8192);
}
