/*
 * A GeoTIFF's place is a scale and a tie point, or else a matrix. Its coordinate system is a
 * directory of keys, four numbers each: the key, the tag that holds its value (0 for none), a
 * count, and the value or its index in that tag. OGC GeoTIFF 1.1 has the numbers below.
 */
#include "server/geotiff/geotiff_tags.h"

#include "core/base/real.h"
#include "core/format/grid/raster_values.h"

#include <math.h>
#include <stdio.h>

/* The first COPIED_TAGS go to a reply as they are. */
typedef enum {
    SCALE,
    TIE_POINTS,
    MATRIX,
    KEYS,
    KEY_NUMBERS,
    KEY_TEXTS,
    COPIED_TAGS,
    NO_DATA = COPIED_TAGS,
    METADATA,
    SENSOR_MODEL,
    TAGS,
} Tag;

static const struct {
    uint16_t number;
    TIFFDataType type;
    const char *name;
} known_tags[TAGS] = {
    [SCALE] = {33550, TIFF_DOUBLE, "ModelPixelScale"},
    [TIE_POINTS] = {33922, TIFF_DOUBLE, "ModelTiepoint"},
    [MATRIX] = {34264, TIFF_DOUBLE, "ModelTransformation"},
    [KEYS] = {34735, TIFF_SHORT, "GeoKeyDirectory"},
    [KEY_NUMBERS] = {34736, TIFF_DOUBLE, "GeoDoubleParams"},
    [KEY_TEXTS] = {34737, TIFF_ASCII, "GeoAsciiParams"},
    [NO_DATA] = {42113, TIFF_ASCII, "GDAL_NODATA"},
    [METADATA] = {42112, TIFF_ASCII, "GDAL_METADATA"},
    [SENSOR_MODEL] = {50844, TIFF_DOUBLE, "RPCCoefficient"},
};

enum {
    KEY_MODEL = 1024,
    KEY_RASTER_TYPE = 1025,
    KEY_GEOGRAPHIC_CODE = 2048,
    KEY_ANGULAR_UNIT = 2054,
    KEY_SEMI_MAJOR_AXIS = 2057,
    KEY_PROJECTED_CODE = 3072,
    KEY_PROJECTION_METHOD = 3075,

    MODEL_GEOGRAPHIC = 2,
    MODEL_GEOCENTRIC = 3,
    PIXEL_IS_AREA = 1,
    PIXEL_IS_POINT = 2,
    USER_DEFINED = 32767,
    KEY_LENGTH = 4,
};

/* A tag's items. Their count is 0 if the file lacks it. */
typedef struct {
    const void *items;
    uint32_t count;
} TagValue;

struct GeoTiffTags {
    TagValue values[COPIED_TAGS];
    double storage[]; /* Their items */
};

#define WARP " Resample it with gdalwarp."

static Status refuse_tag(TiffFile *file, Tag tag)
{
    char how[64];
    snprintf(how, sizeof how, "its tag %s is not valid", known_tags[tag].name);
    return tiff_fail_damaged(file, how);
}

/* How libtiff hands a tag over depends on whether its version knows that tag. */
static Status get_tag(TiffFile *file, Tag tag, TagValue *value)
{
    uint32_t number = known_tags[tag].number;
    const TIFFField *field = TIFFFindField(file->tiff, number, TIFF_ANY);
    uint16_t short_count = 0;
    *value = (TagValue){0};
    if (!field)
        return STATUS_OK;
    if (TIFFFieldDataType(field) != known_tags[tag].type)
        return refuse_tag(file, tag);
    if (TIFFFieldSetGetCountSize(field) == sizeof value->count)
        TIFFGetField(file->tiff, number, &value->count, &value->items);
    else if (TIFFFieldPassCount(field) &&
             TIFFGetField(file->tiff, number, &short_count, &value->items))
        value->count = short_count;
    else if (!TIFFFieldPassCount(field) && known_tags[tag].type == TIFF_ASCII &&
             TIFFGetField(file->tiff, number, &value->items))
        value->count = (uint32_t)strlen(value->items) + 1;
    return STATUS_OK;
}

static Text tag_text(TagValue value)
{
    return value.count ? (Text){value.items, strnlen(value.items, value.count)} : text_of("");
}

/* The coordinate system */

static const uint16_t *find_key(const TagValue tags[], uint16_t key)
{
    const uint16_t *keys = tags[KEYS].items;
    for (size_t i = KEY_LENGTH; i + KEY_LENGTH <= tags[KEYS].count; i += KEY_LENGTH)
        if (keys[i] == key && i / KEY_LENGTH <= keys[3])
            return keys + i;
    return NULL;
}

/* Each is 0 if the file lacks the key. */
static unsigned key_code(const TagValue tags[], uint16_t key)
{
    const uint16_t *entry = find_key(tags, key);
    return entry && entry[1] == 0 ? entry[3] : 0;
}

static double key_number(const TagValue tags[], uint16_t key)
{
    const uint16_t *entry = find_key(tags, key);
    bool is_there =
        entry && entry[1] == known_tags[KEY_NUMBERS].number && entry[3] < tags[KEY_NUMBERS].count;
    return is_there ? ((const double *)tags[KEY_NUMBERS].items)[entry[3]] : 0;
}

/* GeoTIFF 1.1 gives only a system's code, so EPSG's few systems in grads are listed here. */
static bool is_in_degrees(const TagValue tags[])
{
    static const unsigned in_grads[] = {4807, 4810, 4811, 4816, 4819, 4821, 4901, 4902};
    for (size_t i = 0; i < COUNT_OF(in_grads); i++)
        if (key_code(tags, KEY_GEOGRAPHIC_CODE) == in_grads[i])
            return false;
    unsigned unit = key_code(tags, KEY_ANGULAR_UNIT);
    return unit == 0 || unit == 9102 || unit == 9122;
}

/* The earth's other ellipsoids change a length by under 0.03%, and its spheres stand for it too. */
static Status check_geographic(TiffFile *file, const TagValue tags[])
{
    double radius = key_number(tags, KEY_SEMI_MAJOR_AXIS);
    if (!is_in_degrees(tags))
        return tiff_fail_unsupported(file, "has longitudes and latitudes that are not in degrees. "
                                           "Project it with gdalwarp -t_srs.");
    if (radius != 0 && !(radius > 6.35e6 && radius < 6.39e6))
        return tiff_fail_unsupported(file,
                                     "is in degrees on a body of radius %.7g, which is not the "
                                     "earth's in metres. Project it with gdalwarp -t_srs.",
                                     radius);
    return STATUS_OK;
}

/* In ESRI's flavour the model is user-defined, and only a text says whether there is a projection.
 */
static bool is_geographic(const TagValue tags[])
{
    unsigned model = key_code(tags, KEY_MODEL);
    if (model && model != USER_DEFINED)
        return model == MODEL_GEOGRAPHIC;
    Text texts = tag_text(tags[KEY_TEXTS]);
    bool is_projected = key_code(tags, KEY_PROJECTED_CODE) ||
                        key_code(tags, KEY_PROJECTION_METHOD) || text_find(texts, "PROJCS[");
    return !is_projected && (key_code(tags, KEY_GEOGRAPHIC_CODE) || text_find(texts, "GEOGCS["));
}

static Status read_system(TiffFile *file, const TagValue tags[], Georeference *map)
{
    const uint16_t *keys = tags[KEYS].items;
    if (tags[KEYS].count &&
        (tags[KEYS].count < KEY_LENGTH || keys[3] >= tags[KEYS].count / KEY_LENGTH))
        return refuse_tag(file, KEYS);
    unsigned model = key_code(tags, KEY_MODEL), code = key_code(tags, KEY_PROJECTED_CODE);
    if (model == MODEL_GEOCENTRIC)
        return tiff_fail_unsupported(file, "has geocentric coordinates, which are no map's.");
    if (is_geographic(tags)) {
        TRY(check_geographic(file, tags));
        map->system = SYSTEM_GEOGRAPHIC;
        map->degrees = true;
        code = key_code(tags, KEY_GEOGRAPHIC_CODE);
    } else if (model || code) {
        map->system = SYSTEM_PROJECTED;
    }
    map->epsg = code < USER_DEFINED ? code : 0;
    return STATUS_OK;
}

/* The place */

/* x = left + column * width, and y = top - row * height. */
typedef struct {
    double left, top, width, height;
} Transform;

static Status read_transform(TiffFile *file, const TagValue tags[], Transform *transform)
{
    const double *scale = tags[SCALE].items, *tie = tags[TIE_POINTS].items;
    const double *matrix = tags[MATRIX].items;
    if (tags[SCALE].count >= 2 && tags[TIE_POINTS].count >= 6) {
        *transform =
            (Transform){tie[3] - tie[0] * scale[0], tie[4] + tie[1] * scale[1], scale[0], scale[1]};
        return STATUS_OK;
    }
    if (tags[MATRIX].count == 16) {
        *transform = (Transform){matrix[3], matrix[7], matrix[0], -matrix[5]};
        return matrix[1] == 0 && matrix[4] == 0
                   ? STATUS_OK
                   : tiff_fail_unsupported(file, "has a rotation or a shear." WARP);
    }
    if (tags[SCALE].count || tags[MATRIX].count)
        return refuse_tag(file, tags[MATRIX].count ? MATRIX : TIE_POINTS);
    return tiff_fail_unsupported(file, "is placed only by %s." WARP,
                                 tags[TIE_POINTS].count ? "ground control points"
                                                        : "a sensor's model (RPC)");
}

static bool has_place(const TagValue tags[])
{
    return tags[SCALE].count || tags[TIE_POINTS].count || tags[MATRIX].count;
}

/* Under PixelIsPoint, the tags place the first cell's centre, and not its corner. */
static double cells_from_corner(const TagValue tags[])
{
    return key_code(tags, KEY_RASTER_TYPE) == PIXEL_IS_POINT ? 0.5 : 0;
}

static Status read_place(TiffFile *file, const TagValue tags[], size_t rows, Georeference *map)
{
    Transform at = {0};
    TRY(read_transform(file, tags, &at));
    if (at.width < 0 || at.height < 0)
        return tiff_fail_unsupported(file, "is %s." WARP,
                                     at.height < 0 ? "south up: its first row is the southernmost"
                                                   : "mirrored: its first column is in the east");
    if (!is_cell_size(at.width) || !is_cell_size(at.height) ||
        !(fabs(at.left) <= MAP_COORDINATE_MAX && fabs(at.top) <= MAP_COORDINATE_MAX))
        return tiff_fail_unsupported(file,
                                     "has cells of %g by %g from x %g and y %g, but a side is from "
                                     "%g to %g, and a coordinate at most %g.",
                                     at.width, at.height, at.left, at.top, CELL_SIZE_MIN,
                                     CELL_SIZE_MAX, MAP_COORDINATE_MAX);
    double inset = cells_from_corner(tags);
    georeference_set_cell_size(map, at.width, at.height);
    georeference_set_upper_left(
        map, (MapPoint){at.left - inset * at.width, at.top + inset * at.height}, rows);
    return STATUS_OK;
}

/* GDAL's tags */

/* GDAL writes <Item name="SCALE" sample="0" role="scale">0.1</Item>. */
static bool item_differs(Text metadata, const char *role, double neutral)
{
    const char *item = text_find(metadata, role);
    if (!item)
        return false;
    Text rest = text_between(item, text_end(metadata)), attributes;
    double number = 0;
    text_take_field(&rest, '>', &attributes);
    return !real_take(&rest, &number) || number != neutral;
}

static Status check_metadata(TiffFile *file, Text metadata)
{
    if (item_differs(metadata, "role=\"scale\"", 1) || item_differs(metadata, "role=\"offset\"", 0))
        return tiff_fail_unsupported(file, "has a scale or an offset for its numbers. Apply that "
                                           "with gdal_translate -unscale -ot Float32.");
    if (text_find(metadata, "name=\"NODATA_VALUES\""))
        return tiff_fail_unsupported(file, "has a mask by NODATA_VALUES. Name that value with "
                                           "gdal_translate -a_nodata, and drop the item.");
    return STATUS_OK;
}

Status geotiff_tags_read_no_data(TiffFile *file, double *no_data, bool *is_named)
{
    TagValue value;
    TRY(get_tag(file, NO_DATA, &value));
    Text text = text_trim(tag_text(value));
    *no_data = NAN;
    *is_named = text.length > 0;
    return !*is_named || raster_mark_read(text, no_data) ? STATUS_OK : refuse_tag(file, NO_DATA);
}

/* Reading and writing them all */

static size_t bytes_of(const TagValue tags[], Tag tag)
{
    return (size_t)tags[tag].count * (size_t)TIFFDataWidth(known_tags[tag].type);
}

static Status keep_tags(Job *job, const TagValue tags[], GeoTiffTags **kept)
{
    size_t starts[COPIED_TAGS + 1] = {0};
    for (Tag tag = 0; tag < COPIED_TAGS; tag++)
        starts[tag + 1] = starts[tag] + bytes_of(tags, tag) / sizeof(double) + 1;
    *kept = job_alloc_zeroed(job, sizeof **kept + starts[COPIED_TAGS] * sizeof(double), 1);
    if (!*kept)
        return STATUS_NO_MEMORY;
    for (Tag tag = 0; tag < COPIED_TAGS; tag++)
        if (tags[tag].count)
            (*kept)->values[tag] = (TagValue){
                memcpy((*kept)->storage + starts[tag], tags[tag].items, bytes_of(tags, tag)),
                tags[tag].count};
    return STATUS_OK;
}

Status geotiff_tags_read(TiffFile *file, size_t rows, Georeference *map)
{
    TagValue tags[TAGS];
    for (Tag tag = 0; tag < TAGS; tag++)
        TRY(get_tag(file, tag, &tags[tag]));
    TRY(check_metadata(file, tag_text(tags[METADATA])));
    TRY(read_system(file, tags, map));
    if (has_place(tags) || tags[SENSOR_MODEL].count)
        TRY(read_place(file, tags, rows, map));
    return keep_tags(file->job, tags, &map->tags);
}

/* libtiff learns of a tag for this handle alone, so that no other thread is affected. */
static Status set_tag(TiffFile *file, Tag tag, TagValue value)
{
    if (value.count == 0)
        return STATUS_OK;
    bool is_text = known_tags[tag].type == TIFF_ASCII;
    short count = is_text ? TIFF_VARIABLE : TIFF_VARIABLE2;
    TIFFFieldInfo field = {
        .field_tag = known_tags[tag].number,
        .field_readcount = count,
        .field_writecount = count,
        .field_type = known_tags[tag].type,
        .field_bit = FIELD_CUSTOM,
        .field_oktochange = true,
        .field_passcount = !is_text,
        .field_name = (char *)known_tags[tag].name,
    };
    TRY(tiff_check(file, TIFFMergeFieldInfo(file->tiff, &field, 1) == 0));
    return tiff_check(
        file, is_text ? TIFFSetField(file->tiff, field.field_tag, value.items)
                      : TIFFSetField(file->tiff, field.field_tag, value.count, value.items));
}

Status geotiff_tags_write(TiffFile *file, const Georeference *map, double no_data)
{
    /* clang-format off */
    static const uint16_t wgs_84[] = {
        1, 1, 0, 3, /* The version, and how many keys follow */
        KEY_MODEL, 0, 1, MODEL_GEOGRAPHIC,
        KEY_RASTER_TYPE, 0, 1, PIXEL_IS_AREA,
        KEY_GEOGRAPHIC_CODE, 0, 1, EPSG_WGS_84,
    };
    /* clang-format on */
    TagValue tags[TAGS] = {0};
    if (map->tags)
        memcpy(tags, map->tags->values, sizeof map->tags->values);
    bool states_place = has_place(tags);
    if (map->degrees && map->system == SYSTEM_UNKNOWN) {
        tags[KEYS] = (TagValue){wgs_84, COUNT_OF(wgs_84)};
        tags[KEY_NUMBERS] = tags[KEY_TEXTS] = tags[MATRIX] = (TagValue){0};
        states_place = false; /* Its tags may have been those of PixelIsPoint. */
    }
    double inset = cells_from_corner(tags);
    const double scale[] = {map->cell_width, map->cell_height, 0};
    const double tie[] = {
        0, 0, 0, map->left + inset * map->cell_width, map->top - inset * map->cell_height, 0};
    if (!states_place && georeference_has_place(map)) {
        tags[SCALE] = (TagValue){scale, COUNT_OF(scale)};
        tags[TIE_POINTS] = (TagValue){tie, COUNT_OF(tie)};
    }
    ExactText mark = exact_text(no_data);
    tags[NO_DATA] = (TagValue){mark.string, 1};
    for (Tag tag = 0; tag < TAGS; tag++)
        TRY(set_tag(file, tag, tags[tag]));
    return STATUS_OK;
}
