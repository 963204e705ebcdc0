#include "core/format/foreign_file.h"

#include "core/base/cause.h"

#include <string.h>

enum { OPENING_MAX = 4096 };

#define AS_CSV " Save the grid as CSV."
#define IMAGE " image." /* What to do about one depends on the route, so the advice says it. */
#define XML "an XML document." AS_CSV
#define PANDAS "a pandas table in JSON. Save it with orient='values'."
#define UNPACK " Unpack it, and send one file."
#define NO_MAP ", which can be a map but no Life pattern. Save the pattern as RLE."

/* The first row that fits counts. */
static const struct {
    const char *prefix;
    const char *holds; /* Somewhere in the opening; or NULL. */
    bool is_binary;    /* The prefix is so short that text may have it too. */
    const char *description;
} kinds[] = {
    {"\x93NUMPY", NULL, false, "a NumPy .npy file. Save the array with numpy.savetxt."},
    {"PK\3\4", ".npy", false, "a NumPy .npz archive. Save one array with numpy.savetxt."},
    {"PK\3\4", "xl/", false, "an Excel .xlsx workbook." AS_CSV},
    {"PK\3\4", "opendocument.spreadsheet", false, "an .ods spreadsheet." AS_CSV},
    {"PK\3\4", "[Content_Types]", false, "an Office file, such as .xlsx or .docx." AS_CSV},
    {"PK\3\4", "docProps/", false, "an Office file, such as .xlsx or .docx." AS_CSV},
    {"PK\3\4", NULL, false, "a zip archive." UNPACK},
    {"\xD0\xCF\x11\xE0", NULL, false, "an old Office file, such as .xls." AS_CSV},
    {"MATLAB ", "MAT-file", false, "a MATLAB .mat file." AS_CSV},
    {"\x89HDF", NULL, false, "an HDF5 or NetCDF file." AS_CSV},
    {"CDF", NULL, true, "a NetCDF file." AS_CSV},
    {"PAR1", NULL, true, "a Parquet file." AS_CSV},
    {"ARROW1", NULL, true, "an Arrow or Feather file." AS_CSV},
    {"SQLite format 3", NULL, true, "an SQLite database or a GeoPackage." AS_CSV},
    {"\x80\2", NULL, false, "a Python pickle." AS_CSV},
    {"\x80\3", NULL, false, "a Python pickle." AS_CSV},
    {"\x80\4", NULL, false, "a Python pickle." AS_CSV},
    {"\x80\5", NULL, false, "a Python pickle." AS_CSV},
    {"\x1F\x8B", NULL, false, "still gzipped." UNPACK},
    {"BZh", "1AY&SY", false, "packed with bzip2." UNPACK},
    {"\xFD\x37zXZ", NULL, false, "packed with xz." UNPACK},
    {"\x28\xB5\x2F\xFD", NULL, false, "packed with Zstandard." UNPACK},
    {"7z\xBC\xAF", NULL, false, "a 7z archive." UNPACK},
    {"Rar!", NULL, true, "a RAR archive." UNPACK},
    {"", "ustar", true, "a tar archive." UNPACK},
    {"\x89PNG", NULL, false, "a PNG image" NO_MAP},
    {"P4", NULL, true, "a PBM image" NO_MAP},
    {"P5", NULL, true, "a PGM image" NO_MAP},
    {"GIF8", NULL, true, "a GIF" IMAGE},
    {"\xFF\xD8\xFF", NULL, false, "a JPEG" IMAGE},
    {"BM", NULL, true, "a BMP" IMAGE},
    {"RIFF", "WEBP", false, "a WebP" IMAGE},
    {"II*", NULL, true, "a TIFF or GeoTIFF image" NO_MAP},
    {"II+", NULL, true, "a TIFF or GeoTIFF image" NO_MAP},
    {"MM", NULL, true, "a TIFF or GeoTIFF image" NO_MAP},
    {"%PDF-", NULL, false, "a PDF document. Send the file that it was made from."},
    {"{\\rtf", NULL, false, "rich text (.rtf). Save it as plain text."},
    {"<", "<map ", false, "a Tiled .tmx map. Export one layer as CSV."},
    {"<", "<tileset ", false, "a Tiled tile set. Export one layer of a map as CSV."},
    {"<html", NULL, false, "a web page. Download the file itself."},
    {"<!DOCTYPE", NULL, false, "a web page. Download the file itself."},
    {"<!doctype", NULL, false, "a web page. Download the file itself."},
    {"<?xml", "<html", false, "a web page. Download the file itself."},
    {"<", "<svg", false, "an SVG" IMAGE},
    {"<?xml", NULL, false, XML},
    {"", "\"tilewidth\":", false, "a Tiled map in JSON. Export one layer as CSV."},
    {"", "\"compressionlevel\"", false, "a Tiled map in JSON. Export one layer as CSV."},
    {"", "\"jsonVersion\"", false, "an LDtk project. Export one layer as CSV."},
    {"", "\"LDtk Project", false, "an LDtk project. Export one layer as CSV."},
    {"", "\"ogmoVersion\"", false, "an Ogmo level. Send the `grid2D` or `data2D` of one layer."},
    {"", "\"cell_type\":", false, "a Jupyter notebook. Send the array itself."},
    {"", "\"FeatureCollection\"", false,
     "GeoJSON, which holds shapes and no grid. Send a raster, with the points as `sources`."},
    {"", "\"columns\":[", false, PANDAS},
    {"", "{\"0\":{\"0\":", false, PANDAS},
    {"", "\"primaryKey\":", false, PANDAS},
    {"[{\"", "\":", false, "a list of JSON objects. Send each row as an array of its cells."},
    {"", "occupied_thresh:", false, "the description of a ROS map. Send the image that it names."},
    {"", NULL, true, "a binary file of no kind that Grove reads."},
};

/* No text holds a NUL or the controls after it. */
static bool is_binary(Text opening)
{
    for (size_t i = 0; i < opening.length; i++)
        if ((uint8_t)opening.bytes[i] < '\b')
            return true;
    return false;
}

/* XML need not declare itself. But it opens with a tag, and closes one at its end. */
static bool is_xml(Text file)
{
    if (file.length < 4 || file.bytes[0] != '<' || text_end(file)[-1] != '>' ||
        !(is_letter(file.bytes[1]) || file.bytes[1] == '!'))
        return false;
    size_t length = MIN(file.length, OPENING_MAX);
    return text_end(file)[-2] == '/' || memmem(text_end(file) - length, length, "</", 2);
}

/* A kind without a prefix is only a guess, which is good enough to explain a refusal. */
static const char *describe(Text file, bool may_guess)
{
    Text trimmed = text_trim(text_without_bom(file));
    if (text_starts_with(trimmed, "<"))
        file = trimmed;
    Text opening = {file.bytes, MIN(file.length, OPENING_MAX)};
    for (size_t i = 0; opening.length && i < COUNT_OF(kinds); i++) {
        const char *prefix = kinds[i].prefix, *holds = kinds[i].holds;
        if ((*prefix ? *prefix == *file.bytes && text_starts_with(opening, prefix) : may_guess) &&
            (!kinds[i].is_binary || is_binary(opening)) &&
            (!holds || memmem(opening.bytes, opening.length, holds, strlen(holds))))
            return kinds[i].description;
    }
    return is_xml(trimmed) ? XML : NULL;
}

bool foreign_file_detect(Text file)
{
    return describe(file, false) != NULL;
}

Status foreign_file_explain(Job *job, Text file, Status status)
{
    const char *description = status_blames_input(status) ? describe(file, true) : NULL;
    if (!description)
        return status;
    job_fail_at(job, STATUS_UNSUPPORTED, (Position){1, 1}, "this is %s", description);
    bool is_image = strcmp(strrchr(description, ' '), IMAGE) == 0;
    return job_because(job, is_image ? CAUSE_FOREIGN_IMAGE : CAUSE_FOREIGN_FILE);
}
