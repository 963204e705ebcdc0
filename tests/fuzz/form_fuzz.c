/* A form's body: multipart with the boundary "b" if it opens with a dash, and else fields. */
#include "server/api/form.h"
#include "tests/fuzz/fuzz.h"

static bool lies_in(Text part, Text whole)
{
    return part.length == 0 || (part.bytes >= whole.bytes && text_end(part) <= text_end(whole));
}

Status fuzz_one(Job *job, Text input)
{
    Request request = {.body = input, .sent_as_form = !text_starts_with(input, "-")};
    if (!request.sent_as_form)
        request.multipart_type = text_of("multipart/form-data; boundary=b");
    Form form = {0};
    Status status = form_read(job, life_options, &request, &form);
    REQUIRE(lies_in(request.body, input));
    for (size_t i = 0; i < request.query_count; i++) {
        QueryParameter field = request.query[i];
        REQUIRE(lies_in(field.name, input) && field.value.length > 0);
        REQUIRE(lies_in(field.value, input) || lies_in(field.value, buffer_text(&form.decoded)));
    }
    form_free(job, &form);
    return status;
}
