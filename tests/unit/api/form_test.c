#include "server/api/form.h"

#include "tests/support/test_job.h"

#define TYPE "multipart/form-data; charset=utf-8; Boundary=\"b\""
#define PART(disposition, content) \
    "--b\r\nContent-Disposition: form-data; " disposition "\r\n\r\n" content "\r\n"
#define END "--b--\r\n"

typedef struct {
    const char *multipart_type, *body;
} Sent;

static Status read_form(Job *job, Sent sent, size_t length, Form *form, Request *request)
{
    static const QueryParameter query[] = {{{"q", 1}, {"1", 1}}};
    *request = (Request){.body = {sent.body, length},
                         .query = query,
                         .query_count = 1,
                         .sent_as_form = !sent.multipart_type};
    if (sent.multipart_type)
        request->multipart_type = text_of(sent.multipart_type);
    return form_read(job, life_options, request, form);
}

static const struct {
    Sent sent;
    const char *expected; /* Each parameter as name=value;, and then the body. */
} readings[] = {
    {{NULL, "pattern=3o%21&generations=1e+3\n"}, "q=1;pattern=3o!;generations=1e 3;"},
    {{NULL, "rule=&pattern=100%&&"}, "q=1;pattern=100%;"},
    {{NULL, "pattern=o!&generatoins=2"}, "q=1;pattern=o!;generatoins=2;"},
    {{NULL, "x=3,y=1 3o!"}, "q=1;x=3,y=1 3o!"},
    {{NULL, "rule=B3/S23\n3o!"}, "q=1;rule=B3/S23\n3o!"},
    {{NULL, "pattern=o!&[1]"}, "q=1;pattern=o!&[1]"},
    {{TYPE,
      PART("name=\"rule\"", "B2/S") PART("name=f; filename=\"a;name=b\"", "o\r\n--bo!\n") END},
     "q=1;rule=B2/S;o\r\n--bo!\n"},
    {{TYPE, "preamble\n--b \ncontent-disposition:form-data;filename=a;name=pattern\n\no!\n--b--"},
     "q=1;o!"},
    {{TYPE, PART("name=f; filename=\"\"", "") PART("name=rule", "") PART("name=pattern", "o!") END},
     "q=1;pattern=o!;"},
    {{TYPE, PART("name=rule; filename=r.txt", "B2/S") PART("name=f; filename=p", "o!") END},
     "q=1;rule=B2/S;o!"},
    {{TYPE, END}, "q=1;"},
};

static Status read_and_free(Job *job, const void *argument)
{
    const Sent *sent = argument;
    Form form = {0};
    Request request;
    Status status = read_form(job, *sent, strlen(sent->body), &form, &request);
    form_free(job, &form);
    return status;
}

TEST_EACH(a_form_stands_for_parameters_and_a_body, COUNT_OF(readings))
{
    Job *job = test_job();
    Sent sent = readings[_i].sent;
    Form form = {0};
    Request request;
    Buffer seen = {0};
    assert_ok(job, read_form(job, sent, strlen(sent.body), &form, &request));
    for (const QueryParameter *p = request.query; p < request.query + request.query_count; p++)
        assert_ok(job, buffer_printf(job, &seen, "%.*s=%.*s;", (int)p->name.length, p->name.bytes,
                                     (int)p->value.length, p->value.bytes));
    assert_ok(job, buffer_printf(job, &seen, "%.*s", (int)request.body.length, request.body.bytes));
    ck_assert_str_eq(seen.bytes, readings[_i].expected);
    buffer_free(job, &seen);
    form_free(job, &form);
}

TEST(reading_a_form_survives_every_fault)
{
    assert_survives_every_fault(read_and_free, &readings[0].sent);
    assert_survives_every_fault(read_and_free, &readings[6].sent);
}

static const struct {
    Sent sent;
    Status status;
    const char *words;
} refusals[] = {
    {{"multipart/form-data", END}, STATUS_MALFORMED, "no usable boundary"},
    {{TYPE, "3o!"}, STATUS_MALFORMED, "lacks the boundary"},
    {{TYPE, PART("name=a", "1")}, STATUS_MALFORMED, "cut short"},
    {{TYPE, PART("filename=a", "1") END}, STATUS_MALFORMED, "Line 2: a part of the form has no"},
    {{TYPE, "--b\r\nContent-Disposition: form-data; name=a\r\n3o!\r\n" END},
     STATUS_MALFORMED,
     "Line 3"},
    {{TYPE, PART("name=a\r\nContent-Transfer-Encoding: base64", "MQ==") END},
     STATUS_UNSUPPORTED,
     "'base64'"},
    {{TYPE, PART("name=a; filename=a", "o!") PART("name=b; filename=b", "o!") END},
     STATUS_INVALID,
     "two files, in 'a' and 'b'"},
};

TEST_EACH(a_faulty_form_is_refused, COUNT_OF(refusals))
{
    Job *job = test_job();
    assert_status(job, read_and_free(job, &refusals[_i].sent), refusals[_i].status);
    assert_detail_has(job, refusals[_i].words);
}

TEST(a_form_that_is_cut_short_anywhere_is_refused)
{
    Job *job = test_job();
    Sent sent = {TYPE, PART("name=rule", "B2/S") PART("name=f; filename=f", "3o$3o!") "--b--"};
    for (size_t length = 0; length < strlen(sent.body); length++) {
        Form form = {0};
        Request request;
        assert_status(job, read_form(job, sent, length, &form, &request), STATUS_MALFORMED);
        form_free(job, &form);
    }
}
