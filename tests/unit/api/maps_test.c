/* The options of maps, and GeoTIFFs through the endpoint. tests/gdal has the files of real tools.
 */
#include "tests/support/assert_call.h"
#include "tests/support/json_lines.h"

#include <stdio.h>

#define ROW "[[1,1,1]]"
#define ESRI "ncols 3\nnrows 1\nxllcorner 100\nyllcorner 200\ncellsize 10\n1 1 1\n"
#define PACIFIC "ncols 3\nnrows 1\nxllcorner 179\nyllcorner -0.5\ncellsize 1\n1 1 1\n"
#define WORLD "ncols 3\nnrows 1\nxllcorner -180\nyllcorner -60\ncellsize 119.9999\n1 1 1\n"
#define ON_MAP "coordinates=map&"
#define POINT(x, y) "{'type':'Point','coordinates':[" #x "," #y "]}"
#define CRS(name) "'crs':{'type':'name','properties':{'name':'" name "'}}"

static Call call_of(const char *query, const char *body)
{
    return (Call){oranges_endpoint, with_double_quotes(query), .body = with_double_quotes(body)};
}

static const struct {
    const char *query, *body, *reply;
} answers[] = {
    /* The outer edges are on the map, and an inner line belongs to the cell east of it. */
    {ON_MAP "sources=100:200&targets=130:210,110:205,109.9:205", ESRI, "{'arrivals':[2,1,0]}"},
    {ON_MAP "cell_size=0.05&sources=0:0&targets=0.15:0", "[[1,1,1,1]]", "{'arrivals':[3]}"},
    {ON_MAP "cell_size=0.05&lower_left=-0.075:-10&sources=0:-10&include=reached&until=0", ROW,
     "{'reached':[{'x':0,'y':-9.975}]}"},
    {ON_MAP "sources=0:0&include=nearest",
     "ncols 1\nnrows 1\nxllcenter 3\nyllcenter 4\ncellsize 9\n1", "{'sources':[{'x':3,'y':4}]}"},
    {ON_MAP "sources=8:1&include=nearest",
     "north: 9\nsouth: 1\neast: 8\nwest: 2\nrows: 2\ncols: 1\n1 1", "{'sources':[{'x':5,'y':3}]}"},
    {ON_MAP "degrees&unit=map&sources=179.5:0&targets=-179.5:0&paths=turns", PACIFIC,
     "{'paths':[[{'x':179.5},{'x':180.5}]]}"},
    {"degrees&topology=bounded&sources=0:0&targets=0:2", WORLD, "{'arrivals':[2]}"},
    {"degrees&topology=torus&sources=0:0&targets=0:2", WORLD, "{'arrivals':[1]}"},
    {"sources=0:0&targets=0:2", WORLD, "{'arrivals':[2]}"},
    {"degrees&cell_size=90&lower_left=-180,-45&sources=0:0", ROW, "{'minutes':2}"},
    /* Any cost in the legend gives true lengths. */
    {"cell_size=2,6&legend=other:1&sources=0:0", "[[1,1],[1,1]]", "{'minutes':4}"},
    {"cell_size=2,6&legend=other:2&sources=0:0", "[[1,1],[1,1]]", "{'minutes':8}"},
    {"cell_size=2,6&legend=other:fresh&sources=0:0", "[[1,1],[1,1]]", "{'minutes':2}"},
    {"cell_size=2&lower_left=[1,2,0]&include=input", ROW, "{'input':{'lower_left':{'x':1,'y':2}}}"},
    {"cell_size=1&lower_left=0,0&coordinates=cells&sources=-1:-1&targets=0:0", ROW,
     "{'arrivals':[2]}"},
    {ON_MAP "sources=" POINT(101, 201) "&targets=[" POINT(121, 201) "]", ESRI, "{'arrivals':[2]}"},
    {ON_MAP "sources=\xEF\xBB\xBF" POINT(101, 201), ESRI, "{'minutes':2}"},
    {ON_MAP "include=times&sources={'type':'MultiPoint','coordinates':[[101,201],[121,201]]}", ESRI,
     "{'times':[[0,1,0]]}"},
    {ON_MAP "include=times&sources={'type':'Feature','properties':{'minute':5},'geometry':" POINT(
         101, 201) "}",
     ESRI, "{'times':[[5,6,7]]}"},
    {ON_MAP "degrees&sources={'type':'Point','coordinates':[180,0]," CRS("OGC:CRS84") "}", PACIFIC,
     "{'minutes':1}"},
};

TEST_EACH(places_are_found_on_the_map, COUNT_OF(answers))
{
    Call call = call_of(answers[_i].query, answers[_i].body);
    json_t *reply = call_for_json(&call);
    json_t *expected = json_loads(with_double_quotes(answers[_i].reply), 0, NULL);
    ck_assert_msg(expected && json_holds(reply, expected, 0), "%s", json_dumps(reply, 0));
    json_decref(expected);
    json_decref(reply);
    assert_call_survives_every_fault(&call);
}

static const struct {
    const char *query, *body;
    Status status;
    const char *pointer, *words;
} refusals[] = {
    {ON_MAP "sources=99:205", ESRI, STATUS_INVALID, "/sources/0", "x is from 100 to 130"},
    {ON_MAP "sources=-179.5:0", PACIFIC, STATUS_INVALID, "/sources/0", "off the map"},
    {ON_MAP "degrees&sources=0:179.5", PACIFIC, STATUS_INVALID, "/sources/0", "the longitude"},
    {ON_MAP "sources=clinics.geojson", ESRI, STATUS_INVALID, "/sources/0", "the text of"},
    {ON_MAP "sources=105,205", ESRI, STATUS_INVALID, "/sources/0", "x:y"},
    {ON_MAP "sources=[{'row':0,'col':0}]", ESRI, STATUS_INVALID, "/sources/0", "`x` and `y`"},
    {ON_MAP "sources=[{'x':0,'col':0}]", ESRI, STATUS_INVALID, "/sources/0/col", "unknown"},
    {"sources=[{'x':0,'y':0}]", ESRI, STATUS_INVALID, "/sources/0", "`coordinates`"},
    {"sources=0.5:0", ESRI, STATUS_INVALID, "/sources/0", "`coordinates`"},
    {"sources=105:205", ESRI, STATUS_INVALID, "/sources/0", "`coordinates`"},
    {"sources=" POINT(0, 0), ESRI, STATUS_INVALID, "/sources", "`coordinates`"},
    {"cell_size=1&lower_left=-2,-1&sources=-1:-1", ROW, STATUS_AMBIGUOUS, "/sources/0", "x and y"},
    {ON_MAP "sources=0:0", ROW, STATUS_INVALID, "/coordinates", "`cell_size`"},
    {"degrees", ROW, STATUS_INVALID, "/degrees", "`cell_size`"},
    {"unit=map", ROW, STATUS_INVALID, "/unit", "`cell_size`"},
    {"degrees&cell_size=1", ROW, STATUS_INVALID, "/cell_size", "`lower_left`"},
    {"degrees&unit=map", ESRI, STATUS_INVALID, "/unit", "latitudes"},
    {"degrees&unit=map", WORLD, STATUS_AMBIGUOUS, "/topology", "longitude -180"},
    {"degrees&cell_size=180&lower_left=-90,-90", ROW, STATUS_AMBIGUOUS, "/topology", "`bounded`"},
    {"degrees&legend=other:1&sources=0:0", PACIFIC, STATUS_AMBIGUOUS, NULL, "`unit`"},
    {"lower_left=0,0", ROW, STATUS_INVALID, "/lower_left", "`cell_size`"},
    {"lower_left=0,0", ESRI, STATUS_INVALID, "/lower_left", "states where it lies"},
    {"cell_size=1&lower_left=0,0,1.57", ROW, STATUS_INVALID, "/lower_left/yaw", "rotated"},
    {"costs&cell_size=1&lower_left=0,0", "1,1\n1,1\n,\n", STATUS_AMBIGUOUS, NULL, "blank"},
    {ON_MAP "neighbors=6", ESRI, STATUS_INVALID, "/coordinates", "Hexagons"},
    {ON_MAP "sources={'type':'LineString','coordinates':[]}", ESRI, STATUS_INVALID, "/sources",
     "'LineString'"},
    {ON_MAP "sources={'type':'FeatureCollection','features':[{'type':'Feature','geometry':null}]}",
     ESRI, STATUS_INVALID, "/sources/features/0", "without `geometry`"},
    {ON_MAP "sources={'type':'Point','coordinates':[1]}", ESRI, STATUS_INVALID,
     "/sources/coordinates", "[x,y]"},
    {ON_MAP "degrees&sources={'type':'Point','coordinates':[180,0]," CRS("EPSG:3857") "}", PACIFIC,
     STATUS_INVALID, "/sources", "EPSG:3857"},
    {"layer=flow", ROW, STATUS_INVALID, "/layer", "`output`"},
    {"layer=flow&output=png", ROW, STATUS_INVALID, "/layer", "`output`"},
    {"layer=flow&output=csv&include=times", ROW, STATUS_INVALID, "/include", "`layer`"},
    {"output=geotiff&targets=0:0", ROW, STATUS_INVALID, "/targets", "`geojson`"},
    {"output=geotiff&neighbors=6", ROW, STATUS_INVALID, "/output", "hexagons"},
    {"output=asc&neighbors=6", ROW, STATUS_INVALID, "/output", "hexagons"},
    {"output=geotiff", "[]", STATUS_INVALID, NULL, "no cells"},
    {"output=geojson", ROW, STATUS_INVALID, "/output", "`targets`"},
    {"output=geojson&targets=0:0&paths=false", ROW, STATUS_INVALID, "/paths", "`paths`"},
    {"output=geojson&targets=0:0&include=times", ROW, STATUS_INVALID, "/include", "GeoJSON"},
    {"output=geojson&targets=0:0&topology=torus", ROW, STATUS_INVALID, "/output", "torus"},
    {"output=geojson&targets=0:0&neighbors=6", ROW, STATUS_INVALID, "/output", "hexagons"},
};

TEST_EACH(what_does_not_go_together_is_refused, COUNT_OF(refusals))
{
    Call call = call_of(refusals[_i].query, refusals[_i].body);
    assert_refused(&call, refusals[_i].status, refusals[_i].pointer, refusals[_i].words);
}

static const struct {
    const char *query, *text;
} forms[] = {
    {"layer=nearest&output=csv", "0,0,1,,-1\n"},
    {"targets=0:1&cell_size=10&unit=map&output=geojson",
     "{'type':'FeatureCollection','crs':{'type':'name','properties':{'name':"
     "'LOCAL_CS[\\'Unknown\\',UNIT[\\'unknown\\',1]]'}},'features':[{'type':'Feature','properties':"
     "{'minutes':10},"
     "'geometry':{'type':'LineString','coordinates':[[5,5],[15,5]]}}]}\n"},
    {"layer=flow&output=csv", "-1,6,-1,,-1\n"},
    {"layer=nearest&output=asc&cell_size=0.1,2&lower_left=-0.3,7",
     "ncols 5\nnrows 1\nxllcorner -0.3\nyllcorner 7\ndx 0.1\ndy 2\nNODATA_value -9999\n"
     "0 0 1 -9999 -9999\n"},
};

TEST_EACH(each_form_is_written, COUNT_OF(forms))
{
    Job *job = test_job();
    Call call = call_of(forms[_i].query, "[[2,1,2,0,1]]");
    Reply reply = {0};
    assert_ok(job, call_endpoint(job, &call, &reply));
    ck_assert_msg(text_equals(buffer_text(&reply.body), with_double_quotes(forms[_i].text)),
                  "it gave %.*s", (int)reply.body.length, reply.body.bytes);
    reply_free(job, &reply);
}

/* GeoTIFF */

TEST(a_geotiff_of_times_is_read_back_as_costs)
{
    Job *job = test_job();
    Call write = call_of("output=geotiff&degrees&cell_size=0.5&lower_left=10,59.75", "[[2,1,1,0]]");
    Reply file = {0};
    assert_call_survives_every_fault(&write);
    assert_ok(job, call_endpoint(job, &write, &file));
    Call read = {oranges_endpoint, "costs&unit=map&include=input", file.body.bytes,
                 .body_length = file.body.length};
    assert_reply_holds(&read, "{'input':{'neighbors':4,'topology':'bounded','diagonal':1,"
                              "'corners':2,'unit':'map','step':'enter','cell_size':[0.5,0.5],"
                              "'lower_left':{'x':10,'y':59.75},'degrees':true,'sources':[],"
                              "'late_sources':[],'targets':[],'grid':[[1,1,1,0]],"
                              "'costs':[[0,1,2,1]]}}");
    read.query = "costs&skip=1";
    assert_refused(&read, STATUS_INVALID, NULL, "`skip`");
    reply_free(job, &file);
}

/* The fuzzer's seeds, which GDAL wrote: cells of 1, 2 and 3 in turn. */
static const char *const seeds[] = {"plain", "tiles", "degrees", "packed", "overviews"};

static Call call_with_seed(const char *name, const char *query)
{
    static char bytes[4096];
    char path[64];
    snprintf(path, sizeof path, "tests/fuzz/seeds/geotiff/%s", name);
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "%s cannot be read", path);
    size_t length = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return (Call){oranges_endpoint, query, bytes, .body_length = length};
}

TEST_EACH(a_geotiff_is_read_whole_or_refused, COUNT_OF(seeds))
{
    Call call = call_with_seed(seeds[_i], "costs&degrees=false&sources=0:0&targets=0:2");
    assert_reply_holds(&call, "{'arrivals':[5]}");
    call.query = "costs&unit=map&sources=0:0&output=geotiff";
    assert_call_survives_every_fault(&call);
    while (--call.body_length >= 4)
        assert_refused(&call, STATUS_MALFORMED, NULL, "cut short");
}

TEST(a_geotiff_goes_through_the_legend)
{
    Call call = call_with_seed("plain", "legend=1:rotten,other:fresh");
    assert_reply_holds(&call, "{'rotted':7}");
    call.query = "legend=-9999:fresh,other:fresh";
    assert_refused(&call, STATUS_AMBIGUOUS, NULL, "no-data");
    call.query = NULL;
    assert_refused(&call, STATUS_INVALID, NULL, "row 0, column 2");
    call.query = "costs&degrees";
    assert_refused(&call, STATUS_INVALID, "/degrees", "projected");
    call.query = with_double_quotes("costs&" ON_MAP "sources=" POINT(-117, 37));
    assert_refused(&call, STATUS_AMBIGUOUS, "/sources", "EPSG:32611");
    call = (Call){life_endpoint, NULL, call.body, .body_length = call.body_length};
    assert_refused(&call, STATUS_UNSUPPORTED, NULL, "GeoTIFF");
}
