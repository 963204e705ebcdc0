#include "tests/http/harness/crowd.h"

#include "tests/http/harness/grove.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct {
    pthread_t thread;
    Client *client;
    size_t index;
    void *argument;
} Member;

static void *run_member(void *argument)
{
    Member *member = argument;
    member->client(member->index, member->argument);
    return NULL;
}

void crowd_run(size_t count, Client *client, void *argument)
{
    Member *members = calloc(count, sizeof *members);
    if (!members)
        harness_fail("There is no memory for a crowd.");
    for (size_t i = 0; i < count; i++) {
        members[i] = (Member){.client = client, .index = i, .argument = argument};
        if (pthread_create(&members[i].thread, NULL, run_member, &members[i]) != 0)
            harness_fail("Cannot start a client.");
    }
    for (size_t i = 0; i < count; i++)
        pthread_join(members[i].thread, NULL);
    free(members);
}
