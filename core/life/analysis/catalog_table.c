/*
 * Names and cells are from the Life Lexicon, compiled by Stephen A. Silver (CC BY-SA 3.0). The
 * other columns are what the analysis finds, which tests/unit/api/catalog_test.c checks.
 */
#include "core/life/analysis/catalog.h"

/* By kind, then by period, then by population. */
const CatalogEntry catalog[] = {
    {"block", CATALOG_STILL_LIFE, 1, 4, "xs4_33", "2o$2o!"},
    {"tub", CATALOG_STILL_LIFE, 1, 4, "xs4_252", "bo$obo$bo!"},
    {"boat", CATALOG_STILL_LIFE, 1, 5, "xs5_253", "2o$obo$bo!"},
    {"aircraft carrier", CATALOG_STILL_LIFE, 1, 6, "xs6_39c", "2o$o2bo$2b2o!"},
    {"barge", CATALOG_STILL_LIFE, 1, 6, "xs6_25a4", "bo$obo$bobo$2bo!"},
    {"beehive", CATALOG_STILL_LIFE, 1, 6, "xs6_696", "b2o$o2bo$b2o!"},
    {"ship", CATALOG_STILL_LIFE, 1, 6, "xs6_356", "2o$obo$b2o!"},
    {"snake", CATALOG_STILL_LIFE, 1, 6, "xs6_bd", "2obo$ob2o!"},
    {"eater 1", CATALOG_STILL_LIFE, 1, 7, "xs7_178c", "2o$o$b3o$3bo!"},
    {"loaf", CATALOG_STILL_LIFE, 1, 7, "xs7_2596", "b2o$o2bo$bobo$2bo!"},
    {"long boat", CATALOG_STILL_LIFE, 1, 7, "xs7_25ac", "bo$obo$bobo$2b2o!"},
    {"long snake", CATALOG_STILL_LIFE, 1, 7, "xs7_3lo", "2o$obobo$3b2o!"},
    {"bi-block", CATALOG_STILL_LIFE, 1, 8, "xs8_rr", "2ob2o$2ob2o!"},
    {"canoe", CATALOG_STILL_LIFE, 1, 8, "xs8_312ko", "3b2o$4bo$3bo$obo$2o!"},
    {"hook with tail", CATALOG_STILL_LIFE, 1, 8, "xs8_32qk", "obo$2obo$3bo$3b2o!"},
    {"long barge", CATALOG_STILL_LIFE, 1, 8, "xs8_25ak8", "bo$obo$bobo$2bobo$3bo!"},
    {"long ship", CATALOG_STILL_LIFE, 1, 8, "xs8_35ac", "2o$obo$bobo$2b2o!"},
    {"mango", CATALOG_STILL_LIFE, 1, 8, "xs8_69ic", "b2o$o2bo$bo2bo$2b2o!"},
    {"pond", CATALOG_STILL_LIFE, 1, 8, "xs8_6996", "b2o$o2bo$o2bo$b2o!"},
    {"shillelagh", CATALOG_STILL_LIFE, 1, 8, "xs8_3pm", "2o$o2b2o$b2obo!"},
    {"tub with tail", CATALOG_STILL_LIFE, 1, 8, "xs8_178k8", "bo$obo$bobo$3bo$3b2o!"},
    {"very long snake", CATALOG_STILL_LIFE, 1, 8, "xs8_31248c", "2o$obo$3bobo$4b2o!"},
    {"cis-boat with tail", CATALOG_STILL_LIFE, 1, 9, "xs9_178kc", "bo$obo$2obo$3bo$3b2o!"},
    {"hat", CATALOG_STILL_LIFE, 1, 9, "xs9_4aar", "2bo$bobo$bobo$2ob2o!"},
    {"integral sign", CATALOG_STILL_LIFE, 1, 9, "xs9_31ego", "3b2o$2bobo$2bo$obo$2o!"},
    {"long canoe", CATALOG_STILL_LIFE, 1, 9, "xs9_g0g853z11", "4b2o$5bo$4bo$3bo$obo$2o!"},
    {"long shillelagh", CATALOG_STILL_LIFE, 1, 9, "xs9_312453", "2o2b2o$o2bobo$b2o!"},
    {"trans-boat with tail", CATALOG_STILL_LIFE, 1, 9, "xs9_178ko", "2o$obo$bobo$3bo$3b2o!"},
    {"very long boat", CATALOG_STILL_LIFE, 1, 9, "xs9_25ako", "bo$obo$bobo$2bobo$3b2o!"},
    {"beehive with tail", CATALOG_STILL_LIFE, 1, 10, "xs10_178kk8", "b2o$o2bo$b2obo$4bo$4b2o!"},
    {"block on table", CATALOG_STILL_LIFE, 1, 10, "xs10_32qr", "2b2o$2b2o2$4o$o2bo!"},
    {"boat-tie", CATALOG_STILL_LIFE, 1, 10, "xs10_g8o652z01", "bo$obo$b2o$3b2o$3bobo$4bo!"},
    {"loaf siamese barge", CATALOG_STILL_LIFE, 1, 10, "xs10_4al96", "2b2o$bo2bo$obobo$bobo$2bo!"},
    {"long integral", CATALOG_STILL_LIFE, 1, 10, "xs10_3542ac", "2b2o$bobo$bo$2bo$obo$2o!"},
    {"loop", CATALOG_STILL_LIFE, 1, 10, "xs10_69ar", "b2o$o2bo$bobo$2ob2o!"},
    {"snake siamese snake", CATALOG_STILL_LIFE, 1, 10, "xs10_drz32", "2ob2obo$ob2ob2o!"},
    {"very long barge", CATALOG_STILL_LIFE, 1, 10, "xs10_g8ka52z01",
     "bo$obo$bobo$2bobo$3bobo$4bo!"},
    {"very long canoe", CATALOG_STILL_LIFE, 1, 10, "xs10_xg853z321",
     "5b2o$6bo$5bo$4bo$3bo$obo$2o!"},
    {"very long ship", CATALOG_STILL_LIFE, 1, 10, "xs10_35ako", "2o$obo$bobo$2bobo$3b2o!"},
    {"boat tie ship", CATALOG_STILL_LIFE, 1, 11, "xs11_g8o652z11", "2o$obo$b2o$3b2o$3bobo$4bo!"},
    {"elevener", CATALOG_STILL_LIFE, 1, 11, "xs11_g0s453z11", "2o$obo$2bo$2b3o$5bo$4b2o!"},
    {"trans-loaf with tail", CATALOG_STILL_LIFE, 1, 11, "xs11_ggm952z1",
     "bo$obo$o2bo$b2obo$4bo$4b2o!"},
    {"cis fuse with two tails", CATALOG_STILL_LIFE, 1, 12, "xs12_4ai3s4zx1",
     "3bo$b3o$o3b2o$bo2bo$2bobo$3bo!"},
    {"honeycomb", CATALOG_STILL_LIFE, 1, 12, "xs12_4alla4", "2b2o$bo2bo$ob2obo$bo2bo$2b2o!"},
    {"ship-tie", CATALOG_STILL_LIFE, 1, 12, "xs12_g8o653z11", "2o$obo$b2o$3b2o$3bobo$4b2o!"},
    {"snake bridge snake", CATALOG_STILL_LIFE, 1, 12, "xs12_ck3123z11",
     "4b2o$4bo$5bo$4b2o$2obo$ob2o!"},
    {"table on table", CATALOG_STILL_LIFE, 1, 12, "xs12_raar", "o2bo$4o2$4o$o2bo!"},
    {"sesquihat", CATALOG_STILL_LIFE, 1, 13, "xs13_2ege1e8", "4bo$2obobo$bobobo$bobob2o$2bo!"},
    {"big S", CATALOG_STILL_LIFE, 1, 14, "xs14_g88b96z123", "4b2o$3bo2bo$3bob2o$2obo$o2bo$b2o!"},
    {"block and dock", CATALOG_STILL_LIFE, 1, 14, "xs14_j1u066z11", "3b2o$3b2o2$b4o$o4bo$2o2b2o!"},
    {"bookends", CATALOG_STILL_LIFE, 1, 14, "xs14_39e0e93", "2o3b2o$obobobo$2bobo$b2ob2o!"},
    {"cis-mirrored R-bee", CATALOG_STILL_LIFE, 1, 14, "xs14_6970796",
     "b2ob2o$obobobo$obobobo$bo3bo!"},
    {"fourteener", CATALOG_STILL_LIFE, 1, 14, "xs14_69bo8a6", "4b2o$2o2bobo$o5bo$b5o$3bo!"},
    {"half-bakery", CATALOG_STILL_LIFE, 1, 14, "xs14_g88m952z121",
     "bo$obo$o2bo$b2obo$3bobo$3bo2bo$4b2o!"},
    {"paperclip", CATALOG_STILL_LIFE, 1, 14, "xs14_69bqic", "2b2o$bo2bo$bob2o$2obo$o2bo$b2o!"},
    {"sidewalk", CATALOG_STILL_LIFE, 1, 14, "xs14_1no3tg", "b2ob2o$2bobo$bo2bo$bobo$2ob2o!"},
    {"moose antlers", CATALOG_STILL_LIFE, 1, 15, "xs15_354cgc453", "2o5b2o$o7bo$b3ob3o$3bobo$4bo!"},
    {"beehive and dock", CATALOG_STILL_LIFE, 1, 16, "xs16_j1u0696z11",
     "3b2o$2bo2bo$3b2o2$b4o$o4bo$2o2b2o!"},
    {"bipond", CATALOG_STILL_LIFE, 1, 16, "xs16_g88m996z1221",
     "b2o$o2bo$o2bo$b2ob2o$3bo2bo$3bo2bo$4b2o!"},
    {"blockade", CATALOG_STILL_LIFE, 1, 16, "xs16_0ggydgj3zop1yd11",
     "2o$2o3$b2o17b2o$b2o17b2o3$21b2o$21b2o!"},
    {"four skewed blocks", CATALOG_STILL_LIFE, 1, 16, "xs16_ooy033zy1ooy033",
     "3b2o$3b2o4$8b2o$2o6b2o$2o4$5b2o$5b2o!"},
    {"pond on pond", CATALOG_STILL_LIFE, 1, 16, "xs16_699606996",
     "b2o3b2o$o2bobo2bo$o2bobo2bo$b2o3b2o!"},
    {"scorpion", CATALOG_STILL_LIFE, 1, 16, "xs16_69egmiczx1",
     "3bo$b3o$o3b2o$obobobo$b2obobo$5bo!"},
    {"twinhat", CATALOG_STILL_LIFE, 1, 17, "xs17_2ege1ege2",
     "2bo3bo$bobobobo$bobobobo$2obobob2o$4bo!"},
    {"dead spark coil", CATALOG_STILL_LIFE, 1, 18, "xs18_rhe0ehr",
     "2o3b2o$obobobo$2bobo$obobobo$2o3b2o!"},
    {"eater 2", CATALOG_STILL_LIFE, 1, 19, "xs19_4aar0rbzx121",
     "2obo$2ob3o$6bo$2ob3o$bobo$bobo$2bo!"},
    {"small lake", CATALOG_STILL_LIFE, 1, 20, "xs20_g8861688gz01168611",
     "4bo$3bobo$3bobo$b2o3b2o$o7bo$b2o3b2o$3bobo$3bobo$4bo!"},
    {"spiral", CATALOG_STILL_LIFE, 1, 20, "xs20_178kai3z311w32",
     "2o4bo$bo2b3o$bobo$2bobo$3bobo$3o2bo$o4b2o!"},
    {"fleet", CATALOG_STILL_LIFE, 1, 24, "xs24_g8o653wggz11wokc321",
     "4b2o$4bobo$5b2o$7b2o$2o5bobo$obo5b2o$b2o$3b2o$3bobo$4b2o!"},
    {"honey farm", CATALOG_STILL_LIFE, 1, 24, "xs24_y1696z2552wgw2552zy1343",
     "6bo$5bobo$5bobo$6bo2$b2o7b2o$o2bo5bo2bo$b2o7b2o2$6bo$5bobo$5bobo$6bo!"},
    {"Mickey Mouse", CATALOG_STILL_LIFE, 1, 26, "xs26_69p6o8gzcijc321",
     "b2o4b2o$o2bo2bo2bo$o2b4o2bo$b2o4b2o$3b4o$3bo2bo$4b2o!"},
    {"bakery", CATALOG_STILL_LIFE, 1, 28, "xs28_g88m952g8gz1218kid221",
     "4b2o$3bo2bo$3bobo$b2obo3bo$o2bo3bobo$obo3bo2bo$bo3bob2o$4bobo$3bo2bo$4b2o!"},
    {"eater 3", CATALOG_STILL_LIFE, 1, 31, "xs31_6952gg2u08k8z064k5421zw121",
     "9b2o$4b2o2bo2bo$bo2bo4bobo$obobo5bo$bo2bob2o$4bo2bo$5bo4bo$6b5o2$8bo$7bobo$8bo!"},
    {"eater 4", CATALOG_STILL_LIFE, 1, 40, "xs40_y2g8o6pb8oz0ggcaa9o74z320f9",
     "3b2o$3bo$2obo$o2b2o$b2o4bo$3b5o$3bo4b2o$4b2o2bo$6bobo$6bobobo2bo$7b2ob4o$9bo$9bobo$10b2o!"},

    {"blinker", CATALOG_OSCILLATOR, 2, 3, "xp2_7", "3o!"},
    {"beacon", CATALOG_OSCILLATOR, 2, 6, "xp2_318c", "2o$o$3bo$2b2o!"},
    {"clock", CATALOG_OSCILLATOR, 2, 6, "xp2_2a54", "2bo$obo$bobo$bo!"},
    {"toad", CATALOG_OSCILLATOR, 2, 6, "xp2_7e", "b3o$3o!"},
    {"bipole", CATALOG_OSCILLATOR, 2, 8, "xp2_31ago", "2o$obo2$2bobo$3b2o!"},
    {"tripole", CATALOG_OSCILLATOR, 2, 9, "xp2_g0k053z11", "2o$obo2$2bobo$5bo$4b2o!"},
    {"quadpole", CATALOG_OSCILLATOR, 2, 10, "xp2_0g0k053z32", "2o$obo2$2bobo2$4bobo$5b2o!"},
    {"pentapole", CATALOG_OSCILLATOR, 2, 11, "xp2_wg0k053z642", "2o$obo2$2bobo2$4bobo$7bo$6b2o!"},
    {"cis-beacon on table", CATALOG_OSCILLATOR, 2, 12, "xp2_318c0f9", "2b2o$3bo$o$2o2$4o$o2bo!"},
    {"fox", CATALOG_OSCILLATOR, 2, 12, "xp2_g45h1sz03", "4bo$4bo$2bo2bo$2o$4bobo$2bobobo$6bo!"},
    {"hexapole", CATALOG_OSCILLATOR, 2, 12, "xp2_xg0k053zca02",
     "2o$obo2$2bobo2$4bobo2$6bobo$7b2o!"},
    {"phoenix 1", CATALOG_OSCILLATOR, 2, 12, "xp2_882030kgz010602",
     "4bo$2bobo$6bo$2o$6b2o$bo$3bobo$3bo!"},
    {"traffic light", CATALOG_OSCILLATOR, 2, 12, "xp2_s01110szw222", "2b3o2$o5bo$o5bo$o5bo2$2b3o!"},
    {"trans-beacon on table", CATALOG_OSCILLATOR, 2, 12, "xp2_wbq23z32",
     "4b2o$5bo$2bo$2b2o2$4o$o2bo!"},
    {"by flops", CATALOG_OSCILLATOR, 2, 13, "xp2_4k1u1k4zx1", "3bo$bobo$5bo$5o$5bo$bobo$3bo!"},
    {"heptapole", CATALOG_OSCILLATOR, 2, 13, "xp2_31a08zy01050ko",
     "2o$obo2$2bobo2$4bobo2$6bobo$9bo$8b2o!"},
    {"eater plug", CATALOG_OSCILLATOR, 2, 14, "xp2_wo44871z6221",
     "7bo$5b3o$4bo$5bo$2bo2bo$bob2o$bo$2o!"},
    {"test tube baby", CATALOG_OSCILLATOR, 2, 14, "xp2_31egge13",
     "2o4b2o$obo2bobo$2bo2bo$2bo2bo$3b2o!"},
    {"why not", CATALOG_OSCILLATOR, 2, 14, "xp2_4k1u1k4zw121", "3bo$3bobo$bo$ob5o$bo$3bobo$3bo!"},
    {"blinkers bit pole", CATALOG_OSCILLATOR, 2, 15, "xp2_k3g4gljz11",
     "5b2o$3obobo2$bobo2bo$o4bo$2o3bo!"},
    {"singular flip flop", CATALOG_OSCILLATOR, 2, 15, "xp2_c8b8aczw33",
     "2bo$2bobo$o4bo$6o2$2b2o$2b2o!"},
    {"quad", CATALOG_OSCILLATOR, 2, 16, "xp2_j5g29jz11w11", "2o2b2o$o2bobo$bo$4bo$obo2bo$2o2b2o!"},
    {"skewed quad", CATALOG_OSCILLATOR, 2, 16, "xp2_g3l0k26z11w23",
     "b2o$bo3b2o$2bobobo2$obobo$2o3bo$4b2o!"},
    {"almosymmetric", CATALOG_OSCILLATOR, 2, 17, "xp2_0b1205jgz1140c02",
     "4bo$2o2bobo$obo$7b2o$bo$o6bo$2obobo$5bo!"},
    {"great on-off", CATALOG_OSCILLATOR, 2, 18, "xp2_g8gid1e8z1226",
     "2b2o$bo2bo$bobo$2obo2bo$4b2obo$7bo$4b3o$4bo!"},
    {"interchange", CATALOG_OSCILLATOR, 2, 18, "xp2_ggg07y270gggzy0ey2e",
     "2b3o4b3o2$o12bo$o12bo$o12bo2$2b3o4b3o!"},
    {"spark coil", CATALOG_OSCILLATOR, 2, 18, "xp2_rhewehr",
     "2o4b2o$obo2bobo$2bo2bo$obo2bobo$2o4b2o!"},
    {"cis-beacon on anvil", CATALOG_OSCILLATOR, 2, 19, "xp2_0c813z255d1e8",
     "3b2o$4bo$bo$b2o2$b4o$o4bo$b3obo$3bob2o!"},
    {"four boats", CATALOG_OSCILLATOR, 2, 20, "xp2_8ki1688gzx3421",
     "3bo$2bobo$bob2o$obo2b2o$b2o2bobo$3b2obo$3bobo$4bo!"},
    {"light bulb", CATALOG_OSCILLATOR, 2, 23, "xp2_3p606p3z0c95d",
     "b2obo$bob2o2$2b3o$bo3bo$bo3bo$2bobo$obobobo$2o3b2o!"},
    {"piston", CATALOG_OSCILLATOR, 2, 23, "xp2_rhe44ewehr",
     "2o7b2o$obo2bo2bobo$2b4o2bo$obo2bo2bobo$2o7b2o!"},
    {"fore and back", CATALOG_OSCILLATOR, 2, 24, "xp2_ca1n0brz330321",
     "2ob2o$2obobo$6bo$3ob3o$o$bobob2o$2b2ob2o!"},
    {"washing machine", CATALOG_OSCILLATOR, 2, 24, "xp2_md321pmz1221321",
     "b2ob2o$ob2o2bo$2o4bo$bo3bo$o4b2o$o2b2obo$b2ob2o!"},
    {"snake pit", CATALOG_OSCILLATOR, 2, 26, "xp2_db0n1arz3123032",
     "ob2ob2o$2obobo$6bo$3ob3o$o$bobob2o$2ob2obo!"},
    {"scrubber", CATALOG_OSCILLATOR, 2, 28, "xp2_gs2ib88gzx344kjge2zy21",
     "4bo$2b3o$bo$bo2b3o$2obo3bo$3bo3bo$3bo3bob2o$4b3o2bo$9bo$6b3o$6bo!"},
    {"Laputa", CATALOG_OSCILLATOR, 2, 32, "xp2_g39e0oozdd0va26zx123",
     "3b2ob2o$3b2obo3b2o$8bo2bo$b6ob3o$o2bobo$2o3bob2o$4b2ob2o!"},
    {"revolver", CATALOG_OSCILLATOR, 2, 32, "xp2_1784k871z045g0a2z8e1221e8",
     "o12bo$3o4bo3b3o$3bobobo2bo$2bo6bobo$2bobo6bo$3bo2bobobo$3o3bo4b3o$o12bo!"},
    {"negentropy", CATALOG_OSCILLATOR, 2, 36, "xp2_gg0gba9jz1107ac87066zx3213",
     "3b2obo$3bob2o2$4b3o$3bobobob2o$3b2o2bob2o$2obo3bo$2obo3bo$4b3o2$4b2obo$4bob2o!"},
    {"glasses", CATALOG_OSCILLATOR, 2, 54, "xp2_xgbq9jwj9qbgz2egjl653w356ljge2zy01y41",
     "4bo8bo$2b3o8b3o$bo14bo$bo2b3o4b3o2bo$2obo3bo2bo3bob2o$3bo3b4o3bo$3bo3bo2bo3bo$4b3o4b3o2$"
     "4b2obo2bob2o$4bob2o2b2obo!"},
    {"caterer", CATALOG_OSCILLATOR, 3, 12, "xp3_4hh186z07", "2bo$o3b4o$o3bo$o$3bo$b2o!"},
    {"jam", CATALOG_OSCILLATOR, 3, 13, "xp3_695qc8zx33", "3b2o$2bo2bo$o2bobo$o3bo$o$3bo$b2o!"},
    {"two eaters", CATALOG_OSCILLATOR, 3, 14, "xp3_32aczy0354c",
     "2o$bo$bobo$2b2o$5b2o$5bobo$7bo$7b2o!"},
    {"bent keys", CATALOG_OSCILLATOR, 3, 16, "xp3_2524sws4252",
     "bo8bo$obo6bobo$bob2o2b2obo$4bo2bo$4bo2bo!"},
    {"candlefrobra", CATALOG_OSCILLATOR, 3, 16, "xp3_025qz32qq1",
     "5bo$bob2obob2o$obo3bob2o$bo4bo$5b2o!"},
    {"odd keys", CATALOG_OSCILLATOR, 3, 16, "xp3_2524sws44a4",
     "10bo$bo7bobo$ob3o2b2obo$bo2bo2bo$4bo2bo!"},
    {"short keys", CATALOG_OSCILLATOR, 3, 16, "xp3_2522ewe2252",
     "bo8bo$ob3o2b3obo$bo2bo2bo2bo$4bo2bo!"},
    {"trice tongs", CATALOG_OSCILLATOR, 3, 16, "xp3_04qi3s4z33w1",
     "2bo$2b3o$2o3bo$bobobo$bo$2b2o2bo$5b2o!"},
    {"cuphook", CATALOG_OSCILLATOR, 3, 18, "xp3_32q4w8ozx11dd",
     "4b2o$2obobo$2obo$3bo$3bo2bo$4b2obo$7bo$7b2o!"},
    {"French kiss", CATALOG_OSCILLATOR, 3, 18, "xp3_17844ozx3442sg",
     "o$3o$3bo$2bo2b2o$2bo4bo$3b2o2bo$6bo$7b3o$9bo!"},
    {"pulsar quadrant", CATALOG_OSCILLATOR, 3, 18, "xp3_4s3ia4oggzw12e",
     "5bo$3b3o$2bo3b2o$o2bo2bo$o3bobo$o4bo2$2b3o!"},
    {"two pulsar quadrants", CATALOG_OSCILLATOR, 3, 18, "xp3_co9na4oggzw12e",
     "4bo$4bo$3b2o$2bo$o2bo2b3o$o3bobo$o4bo2$2b3o!"},
    {"fire-spitting", CATALOG_OSCILLATOR, 3, 19, "xp3_08ean1e8zoga3",
     "3bo$b3o$o$bob3o$bo5bo$2bo2bo$2bobo2bobo$8b2o!"},
    {"loading dock", CATALOG_OSCILLATOR, 3, 22, "xp3_ggc2d2sgz034b43",
     "4bo$2b3o$bo3b2o$ob2o3bo$bo3b2obo$2b2o3bo$4b3o$4bo!"},
    {"stillater", CATALOG_OSCILLATOR, 3, 22, "xp3_0ca1d2sgz321343",
     "3bo$2bobob2o$2bob2obo$2o$bobob2o$bobo2bo$2bo2bo$3b2o!"},
    {"six Ls", CATALOG_OSCILLATOR, 3, 24, "xp3_ca2r4kmz3116221",
     "3bo$b3o2bo$o3b3o$3o$4b3o$3o3bo$o2b3o$3bo!"},
    {"biting off more than they can chew", CATALOG_OSCILLATOR, 3, 26, "xp3_32aczx4b560o8gzy632",
     "o$3o$3bo$2b2o$3b2o$4b2o$3bo2bo$3bo2b2o$4b2ob3o$8bobo$10bo$10b2o!"},
    {"candelabra", CATALOG_OSCILLATOR, 3, 28, "xp3_giligz1wui1z3iai21zw1",
     "4b2o4b2o$bo2bo6bo2bo$obobo6bobobo$bo2bob4obo2bo$4bobo2bobo$5bo4bo!"},
    {"cross", CATALOG_OSCILLATOR, 3, 28, "xp3_s471174sz11744711",
     "2b4o$2bo2bo$3o2b3o$o6bo$o6bo$3o2b3o$2bo2bo$2b4o!"},
    {"mini pressure cooker", CATALOG_OSCILLATOR, 3, 28, "xp3_g0g8e1e8g0gz11078l87011",
     "5bo$4bobo$4bobo$3b2ob2o$obo5bobo$2obobobob2o$3bo3bo$3bobobo$4bobo$5bo!"},
    {"new five", CATALOG_OSCILLATOR, 3, 29, "xp3_ciab1e0drzw230f9",
     "2b2o$bo2bo$bobo2bo$2obob2o$o$b3ob4o$5bo2bo$ob2o$2ob2o!"},
    {"hustler", CATALOG_OSCILLATOR, 3, 30, "xp3_g0g88bbgz1107888b426zy033",
     "5b2o$5b2o2$3b4o$obo4bo$2obo3bo$3bo3bob2o$3bo4bobo$4b4o2$4b2o$4b2o!"},
    {"germ", CATALOG_OSCILLATOR, 3, 31, "xp3_6is0ciib9czw34jq23",
     "4b2o$5bo$3bo$2bob4o$2bo4bo$b2obo$2bobob4o$obobo4bo$2o3b3o$7b2o!"},
    {"cousins", CATALOG_OSCILLATOR, 3, 32, "xp3_g88b5oz5t0rkldzw56",
     "5bob2o$3b3obobo$obo6bo$2ob2ob2obob2o$3bobo4bobo$3bobob3o$4b2obo!"},
    {"snake dance", CATALOG_OSCILLATOR, 3, 32, "xp3_kc0f1ab8oz11d58f032",
     "3b2obo$3bob2o$2obo$bo2bob3o$o2bobo2bo$3obo2bo$5bob2o$2b2obo$2bob2o!"},
    {"pressure cooker", CATALOG_OSCILLATOR, 3, 33, "xp3_xgba9jz624bo2ob426zy0121",
     "5bo$4bobo$4bobo$3b2ob2o$obo5bobo$2obobobob2o$3bo3bo$3bo3bo$4b3o2$3bob2o$3b2obo!"},
    {"star", CATALOG_OSCILLATOR, 3, 36, "xp3_0gs46364sgz13e8ogo8e31zy11",
     "5bo$4b3o$2b3ob3o$2bo5bo$b2o5b2o$2o7b2o$b2o5b2o$2bo5bo$2b3ob3o$4b3o$5bo!"},
    {"surprise", CATALOG_OSCILLATOR, 3, 36, "xp3_3iab2p6o8z23cj8qa9o",
     "3bo4b2o$3b3o2bo$b2o3bobo$o2b2obob2o$bo6bo$2obob2o2bo$bobo3b2o$bo2b3o$2o4bo!"},
    {"diamond ring", CATALOG_OSCILLATOR, 3, 40, "xp3_wggc2l2cggz25a8i2d2i8a52zy012521",
     "6bo$5bobo$4bobobo$4bo3bo$2b2o2bo2b2o$bo4bo4bo$obob2ob2obobo$bo4bo4bo$2b2o2bo2b2o$4bo3bo$"
     "4bobobo$5bobo$6bo!"},
    {"en retard", CATALOG_OSCILLATOR, 3, 40, "xp3_w3p6g6p3zad1eieie1dazy11",
     "5bo$4bobo$2obobobob2o$bobo3bobo$o2bobobo2bo$b2o5b2o$3b2ob2o$3bobobo$4bobo$2bobobobo$"
     "2b2o3b2o!"},
    {"protein", CATALOG_OSCILLATOR, 3, 40, "xp3_xc9b88gzc82t1alpgf0cczx1226",
     "4b2o$4bo$6bo$2b4obob2o$bo5bobo2bo$bo2b2obobob2o$2obo5bo$3bo2b2obo$3bo4bo$4b4o2$4b2o$4b2o!"},
    {"frog II", CATALOG_OSCILLATOR, 3, 45, "xp3_w3p6g6p3zad1eiuie1dazx6426",
     "2b2o3b2o$2bobobobo$4bobo$3bobobo$3b2ob2o$b2o5b2o$o2bobobo2bo$bobo3bobo$2obo3bob2o$4b3o2$"
     "3bob2o$3b2obo!"},
    {"crowd", CATALOG_OSCILLATOR, 3, 46, "xp3_4s0g88b5ozwd83s183chbgzy11ad11w32",
     "11bo$9b3o$5b2obo$5bo3bo$7b2obo$3b4o3bo$obo5bobob2o$2obobo5bobo$3bo3b4o$3bob2o$4bo3bo$5bob2o$"
     "2b3o$2bo!"},
    {"pulsar", CATALOG_OSCILLATOR, 3, 48, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
     "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$"
     "2b3o3b3o!"},
    {"triple caterer", CATALOG_OSCILLATOR, 3, 48, "xp3_8k91h0l1l091hczw11dkjc22ac0113",
     "5b2o$4bo2bo2b2o$4b2obo3bo$6bob3o4bo$2b3obobo4b3o$bo2bo2bo4bo$obo2bo3bo2b2o$bo$2b2ob2ob2ob2o$"
     "3bo3bo3bo$3bo3bo3bo!"},
    {"tubber", CATALOG_OSCILLATOR, 3, 48, "xp3_gg0gbahm44oz25s1688gjc1dazx113426",
     "4bobo$4b2obo$7b3o$4b2o4bo$2obo2b2o2bo$bobo4bob2o$o3bo3bo3bo$b2obo4bobo$2bo2b2o2bob2o$2bo4b2o$"
     "3b3o$5bob2o$6bobo!"},
    {"double ewe", CATALOG_OSCILLATOR, 3, 54, "xp3_y2db0ggz6426ge11ho1xggzy011xg3hgge1c84czy5110qm",
     "6b2o$7bo$6bo$6b2o$9b2o$6b3obo$ob2obo$2obobo$5bo3bo$4bo3b2o4b2o$4b2o4b2o3bo$10bo3bo$14bobob2o$"
     "14bob2obo$9bob3o$9b2o$12b2o$13bo$12bo$12b2o!"},
    {"tritoad", CATALOG_OSCILLATOR, 3, 60, "xp3_wo8bb8ozc84q39uqi2s0ggzx122qjkmip01zy466",
     "9b2o$9bo$10bo2b2o$7b3obo2bo$6bo4b2obob2o$6bob2o2bobob2o$3b2obo3b2o2bo$3bo2b2o3bob2o$"
     "2obobo2b2obo$2obob2o4bo$3bo2bob3o$3b2o2bo$8bo$7b2o!"},
    {"double caterer", CATALOG_OSCILLATOR, 3, 65, "xp3_3pe0mikozw11tcc2t1e8zw2nt0nl5qiczw135a43",
     "5b2o3bo$4bo2bo2b3o$4b2obo5bo$6bob4obo$2b3obobo3bob2o$bo2bo2bo3bo2bobo$obo2bo3bob2o4bo$"
     "bo10b2ob3o$2b2ob2ob2o3bo$3bo3bo5bob3o$3bo3bo6b2o2bo$17b2o!"},
    {"skewed traffic light", CATALOG_OSCILLATOR, 3, 70,
     "xp3_y43f50ggzxgy11nghy1g88gzo48hd4407ggg0e022bo121z011y1go0e8zy7afc",
     "13b2o$12bo2bo$13bobo$9b2o3bo$10bob2o$12bo$12bo2$2o8b3o6bo$4obo8bo3b2o$obo2b3obo4bo$"
     "9bo4bob3o2bobo$4b2o3bo8bob4o$4bo6b3o8b2o2$11bo$11bo$10b2obo$9bo3b2o$8bobo$8bo2bo$9b2o!"},
    {"quasar", CATALOG_OSCILLATOR, 3, 144,
     "xp3_"
     "y4co9nas0san9oczw8ogwokclphxhplckowgo8z36ada70127401x10472107ada63zc65rle0okeigoxogieko0elr56"
     "czw11x12jap8g0g8paj21x11zy4319e53035e913",
     "10b3o3b3o2$8bo4bobo4bo$8bo4bobo4bo$8bo4bobo4bo$10b3o3b3o2$8b3o7b3o$2b3o2bo4bo3bo4bo2b3o$"
     "7bo4bo3bo4bo$o4bobo4bo3bo4bobo4bo$o4bo17bo4bo$o4bo2b3o7b3o2bo4bo$2b3o19b3o2$2b3o19b3o$"
     "o4bo2b3o7b3o2bo4bo$o4bo17bo4bo$o4bobo4bo3bo4bobo4bo$7bo4bo3bo4bo$2b3o2bo4bo3bo4bo2b3o$"
     "8b3o7b3o2$10b3o3b3o$8bo4bobo4bo$8bo4bobo4bo$8bo4bobo4bo2$10b3o3b3o!"},
    {"mazing", CATALOG_OSCILLATOR, 4, 12, "xp4_ssj3744zw3", "3b2o$bobo$o5bo$bo3b2o2$3bobo$4bo!"},
    {"mold", CATALOG_OSCILLATOR, 4, 12, "xp4_37bkic", "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!"},
    {"monogram", CATALOG_OSCILLATOR, 4, 18, "xp4_hv4a4vh", "2o3b2o$bobobo$b2ob2o$bobobo$2o3b2o!"},
    {"confused eaters", CATALOG_OSCILLATOR, 4, 20, "xp4_xo8wc871zggke33z1",
     "o$3o$3bo$2bo$2bo2bo$5bo$3bobo$3b2o2b2o$7bobo$9bo$9b2o!"},
    {"eater/block frob", CATALOG_OSCILLATOR, 4, 20, "xp4_64k8wc871zx1ro",
     "b2o$2bo$2bobo$3bobo$5b2ob2o$8b2o$2b2o$3bo$3o$o!"},
    {"Gray counter", CATALOG_OSCILLATOR, 4, 26, "xp4_wgiligz25a888a52zx252",
     "6bo$5bobo$4bobobo$bo2bo3bo2bo$obobo3bobobo$bo2bo3bo2bo$4bobobo$5bobo$6bo!"},
    {"lightweight emulator", CATALOG_OSCILLATOR, 4, 30, "xp4_c4o796z6fvz321e96",
     "2b2obo2bob2o$2bo8bo$3b2o4b2o$3o2b4o2b3o$o2bo6bo2bo$b2o8b2o!"},
    {"middleweight emulator", CATALOG_OSCILLATOR, 4, 32, "xp4_c4o796zevvz643sic",
     "7bo$2b2obo3bob2o$2bo9bo$3b2o5b2o$3o2b5o2b3o$o2bo7bo2bo$b2o9b2o!"},
    {"heavyweight emulator", CATALOG_OSCILLATOR, 4, 34, "xp4_c4o796zuvvzc97o4ozx11",
     "7b2o$2b2obo4bob2o$2bo10bo$3b2o6b2o$3o2b6o2b3o$o2bo8bo2bo$b2o10b2o!"},
    {"clock II", CATALOG_OSCILLATOR, 4, 35, "xp4_gg0g88bbgz1107899a7066zy033",
     "6b2o$6b2o2$4b4o$2obo4bo$2obo2bobo$3bo2bobob2o$3bobo2bob2o$4b4o2$4b2o$4b2o!"},
    {"penny lane", CATALOG_OSCILLATOR, 4, 35, "xp4_o8bbgzxv4v04a4z32qq1",
     "3b2o5b2o$3bo7bo$2obo7bob2o$2obob5obob2o$4bo2bo2bo$5b5o2$7bo$6bobo$7bo!"},
    {"pinwheel", CATALOG_OSCILLATOR, 4, 35, "xp4_gg0g88bbgz11078c9a7066zy033",
     "6b2o$6b2o2$4b4o$2obo4bo$2obo2bobo$3bo3b2ob2o$3bobo2bob2o$4b4o2$4b2o$4b2o!"},
    {"T-nosed p4", CATALOG_OSCILLATOR, 4, 35, "xp4_35s2e0e2s53zx1iqi1",
     "5bo$5bo$4b3o4$3b5o$2bob3obo$2bobobobo$b2obobob2o$o2b2ob2o2bo$2o7b2o!"},
    {"wavefront", CATALOG_OSCILLATOR, 4, 36, "xp4_xg886p6o8goz4aalk4896zx56",
     "8b2o$8bo$9bo$8b2o$5b2o3b2o$4bo2b3o2bo$4bo5b2o$5bo3bo$2obobo3bo$ob2obob2o$4bobo$4bobo$5bo!"},
    {"Achim's p4", CATALOG_OSCILLATOR, 4, 40, "xp4_8eh5e0e5he8z178a707a871",
     "2b2o3b2o$bo2bobo2bo$bob2ob2obo$2o7b2o$2bobobobo$2o7b2o$bob2ob2obo$bo2bobo2bo$2b2o3b2o!"},
    {"octagon 4", CATALOG_OSCILLATOR, 4, 40, "xp4_y1g8bb8gzcc0u1y21u0cczy0124kk421zy311",
     "7b2o$7b2o2$6b4o$5bo4bo$4bo6bo$3bo8bo$2obo8bob2o$2obo8bob2o$3bo8bo$4bo6bo$5bo4bo$6b4o2$7b2o$"
     "7b2o!"},
    {"boss", CATALOG_OSCILLATOR, 4, 42, "xp4_wg8e1e8gz3egf090fge3zx17871",
     "5bo$4bobo$4bobo$3b2ob2o$2bo5bo$bobobobobo$bobo3bobo$2obo3bob2o$o2bobobo2bo$2bo5bo$3b2ob2o$"
     "4bobo$4bobo$5bo!"},
    {"hustler II", CATALOG_OSCILLATOR, 4, 42, "xp4_g0gg3iakg88gz1101cjg88ge1c84czy41226",
     "4bo$4b3o$7bo$6bo2b2o$ob2obob2o2bo$2obobo5bo$5bo4bo$4bo5bobob2o$4bo2b2obob2obo$5b2o2bo$8bo$"
     "9b3o$11bo!"},
    {"jack", CATALOG_OSCILLATOR, 4, 42, "xp4_8op707po8zgoo555oogzw47074",
     "3bo5bo$3b2o3b2o$o2b2o3b2o2bo$3o2bobo2b3o$5bobo$3o2bobo2b3o$o2b2o3b2o2bo$3b2o3b2o$3bo5bo!"},
    {"babbling brook", CATALOG_OSCILLATOR, 4, 46, "xp4_0gie0ok4ba2s0g8gz121078aq4530e91",
     "7bo$5b3o4b2o$4bo3b2o2bo$bo2bob2o2bobo$obobo4b2o2b2o$b2o2b2o4bobobo$3bobo2b2obo2bo$3bo2b2o3bo$"
     "2b2o4b3o$8bo!"},
    {"windmill", CATALOG_OSCILLATOR, 4, 56, "xp4_y13rimz0cc8w8cngwgmm7z733y0f9ox11zy33266",
     "11bo$9b2obo$7b2o$10b2o$7b3o2$3o$3b2o2b3ob2o$10b7o$b7o$5b2ob3o2b2o$15b3o2$8b3o$6b2o$9b2o$"
     "5bob2o$6bo!"},
    {"fountain", CATALOG_OSCILLATOR, 4, 63, "xp4_x356k3p1p3k653z354mi419939914im453zx146y3641",
     "9bo2$3b2obo5bob2o$3bo5bo5bo$4b2ob2ob2ob2o2$6b2o3b2o$2o15b2o$o2bo3bobobo3bo2bo$b3ob9ob3o$"
     "4bo4bo4bo$3b2o9b2o$3bo11bo$5bo7bo$4b2o7b2o!"},
    {"sixty-nine", CATALOG_OSCILLATOR, 4, 69,
     "xp4_y1g8021aozwox10bay0ooez77pos440607jw1166711zy38k0h05czy611",
     "9bo$8bobo2$6bo3b2o$5bo5bo$6bobo$8b2o6bo$16bo$2bo5b2o4b3o$2bo11b2o$3o7b2o2b2o2b3o$"
     "2o6bob2o4b3o$2o2b3obobo5b3o$2b3o$2b3o6bo$10bobo2$8bo3b2o$7bo5bo$8bobo$10b2o!"},
    {"superfountain", CATALOG_OSCILLATOR, 4, 103,
     "xp4_gg8k3uqor37773roqu3k8ggz131364k81h4o4h18k463131zw34aie1d96169d1eia43",
     "11bo3$5bo2bo5bo2bo$3b2o2bob5obo2b2o$5bo11bo$3bob2o9b2obo$bobo3b3o3b3o3bobo$3obo13bob3o$"
     "10bobo$4b3o3bobo3b3o$4bo2bo3bo3bo2bo$3b4o2bobobo2b4o$3b2o2b3obob3o2b2o$2bo3bo3bobo3bo3bo$"
     "3bo2bobobobobobo2bo$4bobob2o3b2obobo$5bo11bo!"},
    {"pseudo-barberpole", CATALOG_OSCILLATOR, 5, 15, "xp5_y2g0k413zwo0a02z32",
     "10b2o$11bo$9bo$7bobo2$5bobo2$3bobo2$2b2o$o$2o!"},
    {"octagon 2", CATALOG_OSCILLATOR, 5, 16, "xp5_idiidiz01w1",
     "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!"},
    {"Silver's p5", CATALOG_OSCILLATOR, 5, 17, "xp5_wftsw6246z32",
     "2o$o$bo2bo$3b2o$3bo3bob2o$2bo4b2obo$2b2o!"},
    {"fumarole", CATALOG_OSCILLATOR, 5, 18, "xp5_3pmwmp3zx11",
     "3b2o$bo4bo$bo4bo$bo4bo$2bo2bo$obo2bobo$2o4b2o!"},
    {"Elkies' p5", CATALOG_OSCILLATOR, 5, 20, "xp5_2mq3sggozx346",
     "bo$o2b3o$2bo$3bobo2bo$2b2ob4o$4bo$4bobo$5b2o!"},
    {"pentoad", CATALOG_OSCILLATOR, 5, 20, "xp5_y4ca23zwgg3226z6221",
     "11b2o$11bo$9bobo$9b2o$5b2o$6bo$6bo$6b2o$2b2o$bobo$bo$2o!"},
    {"pentant", CATALOG_OSCILLATOR, 5, 28, "xp5_g0giegmp3z11074x6a8o",
     "2o$bo$bobo$2b2o4b2o$9bo$5b4o$5bo$2bo3b3o$2b4o2bo$5bo$4bo$4b2o!"},
    {"technician", CATALOG_OSCILLATOR, 5, 33, "xp5_w3p64koz31255kia952zy0121",
     "5bo$4bobo$4b2o$2b2o$bo3b3o$o2b2o3bobo$b2o4bob2o$3bobobo$3bo3bo$4b3o$6bobo$7b2o!"},
    {"mathematician", CATALOG_OSCILLATOR, 5, 35, "xp5_6s1v071c88gz118f0e8311",
     "4bo$3bobo$3bobo$2b2ob2o$o7bo$3o3b3o2$9o$o7bo$3b4o$3bo2b2o!"},
    {"aVerage", CATALOG_OSCILLATOR, 5, 42, "xp5_xgiligzoe1u2h2u1eozw1226221",
     "3b2o$4b3o$2bo4bo$bob4obo$bobo4bo2bo$2ob3o2bobobo$bobo4bo2bo$bob4obo$2bo4bo$4b3o$3b2o!"},
    {"chemist", CATALOG_OSCILLATOR, 5, 48, "xp5_wgjlkmggz470s22r8870s4zy011d5lp1",
     "7bo$7b3o$10bo$5b3o2bo2b2o$4bobobobobobo$4bo3bobobo$b2obo5bob2o$2bobobo3bo$obobobobobo$"
     "2o2bo2b3o$4bo$5b3o$7bo!"},
    {"siesta", CATALOG_OSCILLATOR, 5, 50, "xp5_0ggr1e8wgs2mz122m1s5wao2d552zx11y1123",
     "11b2o$3b2o5bobo$3bobo4bo$5bo3b2obo$3bob2o5b3o$b3o5bobo3bo$o3bobo5b3o$b3o5b2obo$3bob2o3bo$"
     "5bo4bobo$3bobo5b2o$3b2o!"},
    {"middleweight volcano", CATALOG_OSCILLATOR, 5, 52, "xp5_4aab97f79baicz32134b870vi",
     "6bo$4bo3bo2$3bo5bo$b3ob3ob3o$o3b2ob2o3bo$ob3obob4o$bo$3bobobob2obo$2b2ob3obob2o$3bobo2bo$"
     "3bo2b2o$2b2o!"},
    {"pedestle", CATALOG_OSCILLATOR, 5, 52, "xp5_0c886ligzgs2t1k0u1s6z10254kia9ozy0121",
     "5bo$4bobo$bo2b2o$b3o$5b3o$3b2o3bo$2bo4bo2bo$bobobobob2o$bobo3bobo$2obobobobo$o2bo4bo$2bo3b2o$"
     "3b3o$7b3o$5b2o2bo$4bobo$5bo!"},
    {"toaster", CATALOG_OSCILLATOR, 5, 56, "xp5_3iabp22pbai3z8llk6gg6kll8zx11w11",
     "4bo6b2o$3bobob2o2bo$3bobobobobo$2b2obo3bob2o$o3b2obob2o3bo$3bo7bo$3bo7bo$o3b2obob2o3bo$"
     "2b2obo3bob2o$3bobobobobo$3bobob2o2bo$4bo6b2o!"},
    {"harbor", CATALOG_OSCILLATOR, 5, 64, "xp5_y131u0u13z3lkkk21x12kkkl3z32x12s0s21x23zy13210123",
     "5b2o3b2o$5bobobobo$6bo3bo2$5b2o3b2o$2o2bobo3bobo2b2o$obob2o5b2obobo$bo13bo2$bo13bo$"
     "obob2o5b2obobo$2o2bobo3bobo2b2o$5b2o3b2o2$6bo3bo$5bobobobo$5b2o3b2o!"},
    {"statorless p5", CATALOG_OSCILLATOR, 5, 68, "xp5_161baksskab161zwr0ay0a0rzgcgqa5775aqgcg",
     "o13bo$b2o9b2o$o4b2ob2o4bo$2obo7bob2o$bobo2bobo2bobo$2bobo5bobo$2b3o5b3o$2b3o5b3o$2bobo5bobo$"
     "bobo2bobo2bobo$2obo7bob2o$o4b2ob2o4bo$b2o9b2o$o13bo!"},
    {"unix", CATALOG_OSCILLATOR, 6, 16, "xp6_ccb7w66z066", "b2o$b2o2$bo$obo$o2bo2b2o$4bob2o$2b2o!"},
    {"blonker", CATALOG_OSCILLATOR, 6, 20, "xp6_4kwgh52zc553z23",
     "o2b2o4bo$2o2bob2obo$4bobo$5b2o$7bo$7bo3bo$9bobo$10bo!"},
    {"p6 shuttle", CATALOG_OSCILLATOR, 6, 24, "xp6_178czy12fiszy631e8",
     "o$3o$3bo$2b2o2$6bo$5b4o$6bo2bo$7b3o2$10b2o$10bo$11b3o$13bo!"},
    {"A for all", CATALOG_OSCILLATOR, 6, 28, "xp6_g80e55e08gz120ekke021",
     "4b2o$3bo2bo$3b4o$bobo2bobo$o8bo$o8bo$bobo2bobo$3b4o$3bo2bo$4b2o!"},
    {"extremely impressive", CATALOG_OSCILLATOR, 6, 30, "xp6_0ggc2ab1u0ooz32019l91",
     "4b2o$3bob3o$3bo4bo$2obo3b2o$2obo5b2o$4b5o2bo$10b2o$6bo$5bobo$6bo!"},
    {"$rats", CATALOG_OSCILLATOR, 6, 32, "xp6_wgbb88gz320fge8b426zy023",
     "5b2o$6bo$4bo$2obob4o$2obo5bobo$3bo2b3ob2o$3bo4bo$4b3obo$7bo$6bo$6b2o!"},
    {"T-nosed p6", CATALOG_OSCILLATOR, 6, 44, "xp6_ggwhlhwggzhah0hhh0hahz11whlhw11",
     "6b2o3b2o$6bobobobo$7bo3bo2$2bobobo5bobobo$3obob2o3b2obob3o$2bobobo5bobobo2$7bo3bo$6bobobobo$"
     "6b2o3b2o!"},
    {"sombreros", CATALOG_OSCILLATOR, 6, 50, "xp6_0ggr1e8y08e1rggz122m1s5y05s1m221zx11y411",
     "3b2o8b2o$3bobo6bobo$5bo6bo$3bob2o4b2obo$b3o10b3o$o3bobo4bobo3bo$b3o10b3o$3bob2o4b2obo$5bo6bo$"
     "3bobo6bobo$3b2o8b2o!"},
    {"burloaferimeter", CATALOG_OSCILLATOR, 7, 28, "xp7_0g88b5oz1255kk3033zy011",
     "4b2o$5bo$4bo$3bob3o$3bobo2bo$2obo3bobo$2obo4bo$4b4o2$4b2o$4b2o!"},
    {"airforce", CATALOG_OSCILLATOR, 7, 42, "xp7_y0giligz330fg8aa21u0oozy119l91",
     "7bo$6bobo$7bo2$5b5o$4bo5bob2o$3bob2o3bob2o$3bobo2bobo$2obo3b2obo$2obo5bo$4b5o2$6bo$5bobo$"
     "6bo!"},
    {"hebdarole", CATALOG_OSCILLATOR, 7, 103,
     "xp7_4a40vh4e0ti88it0e4hv04a4zy24a9y29a4zxbd0ehp0c88c0phe0dbzy5312453",
     "11b2o$4b2o3bo4bo3b2o$bo2bo2bobo4bobo2bo2bo$obobob2obo4bob2obobobo$bo2bo2bobob2obobo2bo2bo$"
     "4b2o4bo2bo4b2o$11b2o$7bo2bo2bo2bo$6bob2o4b2obo$7bo8bo2$3b2o14b2o$3bo2b4o4b4o2bo$"
     "4bobobobo2bobobobo$3b2obo3b4o3bob2o$7b2o6b2o$9b2o2b2o$9bo2bobo$10b2o!"},
    {"blocker", CATALOG_OSCILLATOR, 8, 15, "xp8_g3jgz1ut", "6bobo$5bo$2o2bo4bo$2obo2bob2o$4b2o!"},
    {"Coe's p8", CATALOG_OSCILLATOR, 8, 17, "xp8_wgovnz234z33",
     "2o$2o2b2o$5b2o$4bo2bo$7bo2b2o$5bobo2b2o!"},
    {"Achim's p8", CATALOG_OSCILLATOR, 8, 18, "xp8_25du4szx327ba4",
     "b2o$o$bo3bo$bo3b2o$3bobo$2b2o3bo$3bo3bo$8bo$6b2o!"},
    {"figure eight", CATALOG_OSCILLATOR, 8, 18, "xp8_gk2gb3z11", "3o$3o$3o$3b3o$3b3o$3b3o!"},
    {"smiley", CATALOG_OSCILLATOR, 8, 19, "xp8_2erore2z07x7", "2obob2o$3bo$o5bo$b5o3$3ob3o!"},
    {"R2D2", CATALOG_OSCILLATOR, 8, 29, "xp8_gg0s252s0ggz11078m87011",
     "5bo$4bobo$3bobobo$3bobobo$2obo3bob2o$2obo3bob2o$3bo3bo$3bobobo$4bobo$5bo!"},
    {"cauldron", CATALOG_OSCILLATOR, 8, 32, "xp8_xgba9jz624b888b426zy0252",
     "5bo$4bobo$5bo2$3b5o$obo5bobo$2obo3bob2o$3bo3bo$3bo3bo$4b3o2$4b2obo$4bob2o!"},
    {"tumbling T-tetson", CATALOG_OSCILLATOR, 8, 34, "xp8_6m048y4g08k9h1ezw1033xk88034441",
     "b3o$o18b2o$o3bo12bob2o$o2bobo10bo$2bobo2bo11bo$3bo3bo7b2obo$7bo7b2o$4b3o4bo$9b2o$11bo!"},
    {"Hertz oscillator", CATALOG_OSCILLATOR, 8, 35, "xp8_gg0gba9jz11078987066zx3213",
     "3b2obo$3bob2o2$4b3o$3bobobob2o$3bo3bob2o$2obo3bo$2obo3bo$4b3o2$4b2obo$4bob2o!"},
    {"roteightor", CATALOG_OSCILLATOR, 8, 35, "xp8_032acy1oge2zwggseb6z4701y1354c",
     "bo$b3o8b2o$4bo7bo$3b2o5bobo$10b2o2$5b3o$5bo2bo$5bo$2b2o2bo3bo$bobo6bo$bo7bo$2o8b3o$12bo!"},
    {"pyrotechnecium", CATALOG_OSCILLATOR, 8, 40, "xp8_0gwo4aa3q2s0g8gz121078boaa43w1",
     "7bo$5b5o$4bo5bo$bo2bobob2obo$obobobo4bo2bo$bo2bo4bobobobo$4bob2obobo2bo$5bo5bo$6b5o$8bo!"},
    {"Kok's galaxy", CATALOG_OSCILLATOR, 8, 48, "xp8_4b23021eaz57840c4d2",
     "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!"},
    {"bottle", CATALOG_OSCILLATOR, 8, 80,
     "xp8_g8861d688886d1688gz123ty6t321zcim50g0gggg0g05miczx3453y03543",
     "4b2o6b2o$3bo2bo4bo2bo$3bobo6bobo$b2o2b3o2b3o2b2o$o6bo2bo6bo$ob2o10b2obo$bobo10bobo$3b2o8b2o3$"
     "3b2o8b2o$bobo10bobo$ob2o10b2obo$o6bo2bo6bo$b2o2b3o2b3o2b2o$3bobo6bobo$3bo2bo4bo2bo$"
     "4b2o6b2o!"},
    {"worker bee", CATALOG_OSCILLATOR, 9, 34, "xp9_32acxca23zy0cuczggkcxckggz1y51",
     "2o12b2o$bo12bo$bobo8bobo$2b2o8b2o2$5b6o2$2b2o8b2o$bobo8bobo$bo12bo$2o12b2o!"},
    {"snacker", CATALOG_OSCILLATOR, 9, 40, "xp9_32acxca23zy04r4zy04r4zo8a6x6a8o",
     "2o16b2o$bo16bo$bobo12bobo$2b2o12b2o$7bo4bo$5b2ob4ob2o$7bo4bo$2b2o12b2o$bobo12bobo$bo16bo$"
     "2o16b2o!"},
    {"rattlesnake", CATALOG_OSCILLATOR, 11, 33, "xp11_y0dbzggci5ld3xog8oz0343",
     "8b2o$8bo$9bo$8b2o4$5bo$5b2o$2obobob3o$ob2obobobo$6bo2b3o$7b2o3bo$9b3o$9bo!"},
    {"Merzenich's p11", CATALOG_OSCILLATOR, 11, 76,
     "xp11_y1o4o798gzo8al5kc321g34akggzx122ak8h21ggca8bk46zy5345o78611zy711",
     "11b2o$12bo$12bobo$10b2obobo$9bobobobo$8bobo2bo2b2o$7bo5bo4bo$6bo7b4o$5bo12b3o$4bo5bo5b2o2bo$"
     "3bobo3bobo3bobo$o2b2o5bo5bo$3o12bo$3b4o7bo$2bo4bo5bo$3b2o2bo2bobo$5bobobobo$5bobob2o$6bobo$"
     "8bo$8b2o!"},
    {"dinner table", CATALOG_OSCILLATOR, 12, 34, "xp12_032acy0oge2z0g8ow77ggz23y21226",
     "bo$b3o7b2o$4bo6bo$3b2o4bobo$9b2o2$5b3o$5b3o$2b2o$bobo4b2o$bo6bo$2o7b3o$11bo!"},
    {"baker's dozen", CATALOG_OSCILLATOR, 12, 45, "xp12_2hqz037133zccw6q4wi6zy1oogtozy4bh8",
     "2o9b2o$4obo5b2o$obo2b3o$11bo$4b2o4bobo$4bo5bo2bo4bo$11b2o4b2o2$15b3o2bobo$10b2o5bob4o$"
     "10b2o9b2o!"},
    {"carnival shuttle", CATALOG_OSCILLATOR, 12, 58,
     "xp12_hv4a4vhzxozw9o9zwccczxozw9o9z06kck6z062326",
     "33bo3bo$2o3b2o26b5o$bobobo3bo2bo6b2o3bo2bo7bo$b2ob2o2b2o3b2o4b2o2b2o3b2o4bobo$"
     "bobobo3bo2bo6b2o3bo2bo7bo$2o3b2o26b5o$33bo3bo!"},
    {"tumbler", CATALOG_OSCILLATOR, 14, 16, "xp14_j9d0d9j",
     "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!"},
    {"pentadecathlon", CATALOG_OSCILLATOR, 15, 12, "xp15_4r4z4r4", "2bo4bo$2ob4ob2o$2bo4bo!"},
    {"Karel's p15", CATALOG_OSCILLATOR, 15, 28, "xp15_14441xvtvz41114x757",
     "2bo4bo$2b6o$2bo4bo4$2b6o$bo6bo$o8bo$bo6bo$2b6o!"},
    {"Jolson", CATALOG_OSCILLATOR, 15, 69, "xp15_3v3y64r4z9g9y0jjy04r4zcfcy011",
     "b2o6b2o$o2bo4bo2bo$o2bo4bo2bo$o2bo4bo2bo$b2o6b2o3$7bo$5bo2bob2o$6b2o2b2o3$6b4o$5b6o$4b8o$"
     "3b2o6b2o$4b8o$5b6o$6b4o!"},
    {"loaflipflop", CATALOG_OSCILLATOR, 15, 79,
     "xp15_y8vtvzy8757zskssssksx80202ozy710221o0227w722227w722zyb9p9zyb8f8zyb2e2",
     "16bo$15b3o3$15b3o2$15bobo$15bobo2$15b3o3$15b3o$16bo2$bo2bob2obo2bo15b2o$"
     "2o2bo4bo2b2o3b2o7bo4bo$bo2bob2obo2bo3bo2bo5bo6bo$16bobo5bo8bo$17bo6bo8bo$24bo8bo$25bo6bo$"
     "26bo4bo$28b2o$18b3o$17bo3bo$16bo5bo2$15bo7bo$15bo7bo2$16bo5bo$17bo3bo$18b3o!"},
    {"Achim's p16", CATALOG_OSCILLATOR, 16, 32, "xp16_g8cgx7964z1110gy08kkczw1347y01",
     "7b2o$7bobo$2bo4bob2o$b2o5bo$o2bo$3o2$10b3o$9bo2bo$4bo5b2o$2b2obo4bo$3bobo$4b2o!"},
    {"Rich's p16", CATALOG_OSCILLATOR, 16, 34, "xp16_om999e0e999mozx8kc0ck8",
     "4bo3bo$2b2obobob2o$bo3bobo3bo$o3b2ob2o3bo$obo7bobo$bo9bo2$4b2ob2o$3bobobobo$4bo3bo!"},
    {"ship in a bottle", CATALOG_OSCILLATOR, 16, 86,
     "xp16_g8861daowoad1688gz12174wokcx47121zcik71ggowogg17kiczx3452y02543",
     "4b2o6b2o$3bo2bo4bo2bo$3bobo6bobo$b2o2b3o2b3o2b2o$o6bo2bo6bo$ob2o10b2obo$bobo10bobo$"
     "3b2o3b2o3b2o$7bobo$7b2o$3b2o8b2o$bobo10bobo$ob2o10b2obo$o6bo2bo6bo$b2o2b3o2b3o2b2o$"
     "3bobo6bobo$3bo2bo4bo2bo$4b2o6b2o!"},
    {"sailboat", CATALOG_OSCILLATOR, 16, 121,
     "xp16_"
     "y2giligz8k80u146g89gxg08k9h1ezy011w1210g8g34441z0gwo8w8k4o11w8m46042skz121078imggpy1aeg80o8q4"
     "zy34a4",
     "8bo11bo$7bobo9bobo$8bo11bo2$6b5o7b5o$5bo4bo7bo4bo$4bo2bo13bo2bo$bo2bob2o13b2obo2bo$"
     "obobo5bo7bo5bobobo$bo2bo4bobo5bobo4bo2bo$4b2o2bo2bo5bo2bo2b2o$9b2o7b2o$13b2o$13bobo$"
     "8bo2bo2bo$7bo$5b2o10b3o$2bo6b2obo4b3o$5bo3bo2bo4b3o$5b3obo3bo6b3o$2bo11bo5b3o$3bo3bob3o8b3o$"
     "4bo2bo3bo$4bob2o6bo$10b2o$9bo$5bo2bo!"},
    {"Merzenich's p18", CATALOG_OSCILLATOR, 18, 71,
     "xp18_0o4p784cx8ozp90v064owgabo7p8zw1221ehp5pab421",
     "3b2o$4bo$2bobob2o$bobobobo3b2o$bobo8bo$2obo8bob2o$3bob2o4b2obo$3bo10bo$2obobo5b3ob2o$"
     "o2bobobo2bo2bobo$2bo2bob4obo2bo$3b2obo4b2obo$6bo2bo3bo$6bobob3o$7b2obo!"},
    {"queen bee shuttle", CATALOG_OSCILLATOR, 30, 23, "xp30_32aczw8kqrqk8zzzy033",
     "9bo$7bobo$6bobo$2o3bo2bo$2o4bobo$7bobo8b2o$9bo8bobo$20bo$20b2o!"},
    {"Eureka", CATALOG_OSCILLATOR, 30, 28, "xp30_252y1252z04r4x4r4zz252y1252",
     "bo14bo$obo4bo7bobo$bo3b2ob2o6bo$7bo4$7bo$bo3b2ob2o6bo$obo4bo7bobo$bo14bo!"},
    {"hectic", CATALOG_OSCILLATOR, 30, 74,
     "xp30_yb33zy8gka9akgzyjg8gczyda64w1243cy633zccy63s2k8w265zy8301y1ggxggzyh25952zyicc",
     "22b2o$22b2o11$9bo10b2o3b2o$7bobo12b3o$6bobo12bo3bo$2o3bo2bo13bobo$2o4bobo14bo$7bobo6bobo$"
     "9bo6b2o$17bo3bo$21b2o6bo$20bobo6bobo$15bo14bobo4b2o$14bobo13bo2bo3b2o$13bo3bo12bobo$"
     "14b3o12bobo$12b2o3b2o10bo11$15b2o$15b2o!"},
    {"gourmet", CATALOG_OSCILLATOR, 32, 67,
     "xp32_wg4cx178kc0c4gozwdl8y0kksy1ggoz311y82lmzw31460652sgx641",
     "10b2o$10bo$4b2ob2obo4b2o$2bo2bobobo5bo$2b2o4bo8bo$16b2o2$16b2o$o9b3o2bobo$3o7bobo3bo$"
     "3bo6bobo4b3o$2bobo14bo$2b2o2$2b2o$2bo8bo4b2o$4bo5bobobo2bo$3b2o4bob2ob2o$9bo$8b2o!"},
    {"pi portraitor", CATALOG_OSCILLATOR, 32, 119,
     "xp32_xo8bl4cssssc4lb8oz31upi1y61ipu13zwvf7x4ary27fvz321e9akgossssogka9e123zy132y423",
     "11b2o$6b2obo4bob2o$6bo10bo$7b2o6b2o$4b3o2b6o2b3o$4bo2bo8bo2bo$b2obobo10bobob2o$"
     "bobobo12bobobo$3bo16bo$bo2bo14bo2bo$4bo7b3o4bo$o3bo7bobo4bo3bo$o3bo7bobo4bo3bo$4bo14bo$"
     "bo2bo14bo2bo$3bo16bo$bobobo12bobobo$b2obobo10bobob2o$4bo2bo8bo2bo$4b3o2b6o2b3o$7b2o6b2o$"
     "6bo10bo$6b2obo4bob2o$11b2o!"},
    {"popover", CATALOG_OSCILLATOR, 32, 135,
     "xp32_"
     "y24473jssxcczy5gjgw4aicwgy2eoozwccwo4k8y63w1176611zggccsgg10oy079020202d3w66z33ey21w69a4w1p1z"
     "y866x77pos44",
     "21bo$21bo$21b3o$13b2o7b2o$13b2o2b3o2b2o$19b3o$19b3o$14b2o$2b3o8bo2bo$2b3o8bobo$"
     "3o2b2o3bo3bo4b3o$5b2o3bo$4b3o3bo$4bo17b2o3b2o$4bo11b3o2bo2bo2b2o$8bo7bobo3bobo$7bobo6bobo4bo$"
     "3b2o2bo2bo16bo$3b2o3b2o17bo$21bo3b3o$21bo3b2o$10b3o8bo3b2o2b3o$17b2o8b3o$16bo2bo7b3o$16bobo$"
     "10b3o4bo$10b3o$8b2o2b3o2b2o$8b2o7b2o$8b3o$10bo$10bo!"},
    {"Beluchenko's p37", CATALOG_OSCILLATOR, 37, 124,
     "xp37_"
     "y2gy033y733y0gzy02543y130aic0cia03y13452z66x88yj88x66zy23kl2yd2lk3zggx8b021yd120b8xggz11xggy4"
     "84o0o48y4ggx11zy01243y13011x1103y13421zy733y733",
     "11b2o11b2o$11b2o11b2o3$6bo23bo$5bobo5bo9bo5bobo$4bo2bo5bob2o3b2obo5bo2bo$5b2o10bobo10b2o$"
     "15bobobobo$16bo3bo2$2o33b2o$2o33b2o$5b2o23b2o2$6bobo19bobo$6bo2bo17bo2bo$7b2o19b2o2$"
     "7b2o19b2o$6bo2bo17bo2bo$6bobo19bobo2$5b2o23b2o$2o33b2o$2o33b2o2$16bo3bo$15bobobobo$"
     "5b2o10bobo10b2o$4bo2bo5bob2o3b2obo5bo2bo$5bobo5bo9bo5bobo$6bo23bo3$11b2o11b2o$11b2o11b2o!"},
    {"twin bees shuttle", CATALOG_OSCILLATOR, 46, 38, "xp46_66w33y133w66zzzx3547x7453zzy033",
     "b2o$b2o2$15bo$2o13b2o8b2o$2o14b2o7b2o$11b2o2b2o4$11b2o2b2o$2o14b2o$2o13b2o$15bo2$b2o$b2o!"},
    {"Tanner's p46", CATALOG_OSCILLATOR, 46, 41, "xp46_wbdz0ggy2bdz2ddy125b8ozz066wc4ozy311",
     "14bo$3b2o7b2ob2o$3b2o7b2ob2o5bob2o$22b2obo2$2b2o$3bo$3o$o13bo$13bobobob2o$12bob2ob2obo$12bo$"
     "11b2o!"},
    {"Beluchenko's p51", CATALOG_OSCILLATOR, 51, 112,
     "xp51_"
     "oo033wgwgggy1gggwgw330oozy04e9130111y11110319e4zy077yf77zy0ooyfoozy09t40gy9g04t9z660gg0131033"
     "3y133301310gg066zx11yh11",
     "15b2o3b2o3$6b2o21b2o$6b2o21b2o2$3b2o27b2o$3b2o9b2o5b2o9b2o$9b3ob2o7b2ob3o$8bobo15bobo$"
     "8b2o17b2o$8bo19bo2$8bo19bo$7b2o19b2o$o6bo21bo6bo$o35bo4$o35bo$o6bo21bo6bo$7b2o19b2o$8bo19bo2$"
     "8bo19bo$8b2o17b2o$8bobo15bobo$9b3ob2o7b2ob3o$3b2o9b2o5b2o9b2o$3b2o27b2o2$6b2o21b2o$"
     "6b2o21b2o3$15b2o3b2o!"},
    {"p54 shuttle", CATALOG_OSCILLATOR, 54, 68, "xp54_32acy5ca23zy1ooxoozx4ossxsso4zzzc453y5354c",
     "2o25b2o$bo25bo$bobo7bo13bobo$2b2o5bo2bo5bo6b2o$12bo5b2o$8bo10b2o$8bo3b2o4b2o$9b5o2$9b5o$"
     "8bo3b2o4b2o$8bo10b2o$12bo5b2o$2b2o5bo2bo5bo6b2o$bobo7bo13bobo$bo25bo$2o25b2o!"},
    {"twirling T-tetsons II", CATALOG_OSCILLATOR, 60, 56,
     "xp60_y37exe7z0gyecg2cz30k3w8sy1s8y1c2gcz3403zy6e7x7e",
     "7b2o3b2o$6bo7bo$9bobo$7b2o3b2o4$21b3o$20b3o$13bo$3o9b3o$b3o$20b3o$21b3o2$b3o$3o9b3o$13bo3$"
     "10b2o3b2o$12bobo$9bo7bo$10b2o3b2o!"},
    {"p72 quasi-shuttle", CATALOG_OSCILLATOR, 72, 104,
     "xp72_gk2gb3y8ggggy1oomewccz11yc168972y0cczoo0gyaomhpe4xgjjz0240dcyh1167w33",
     "30bo$29b2o$28bob2o$b4o22b3o2bo$o4bo23bobobo$o3bobo23bobobo$bo3bobo6b2o15bo2b3o$"
     "7bo5bobo16b2obo$7bo5bo19b2o$4bo2bo5b3o17bo$5b2o2$5b2o$4bo2bo5b3o17bo$7bo5bo19b2o$"
     "7bo5bobo16b2obo$bo3bobo6b2o15bo2b3o$o3bobo23bobobo$o4bo23bobobo$b4o22b3o2bo$28bob2o$29b2o$"
     "30bo!"},
    {"diuresis", CATALOG_OSCILLATOR, 90, 121,
     "xp90_8k80u178cy8c871s6zwg85ligx6asy4gil9abgzw11da0hyah0ad11zw31pl91xca7y419lp13zy1gs26y862sg",
     "5b2o16b2o$6bo16bo$6bobo12bobo$7b2o12b2o2$4b2o18b2o$4bobo10b2o4bobo$5bo10bobo5bo$2bo13b2o9bo$"
     "2b6o8bo5b6o$7bo14bo$4b2o18b2o$4bo20bo$5bo18bo$2b3o2bo14bo2b3o$2bo2b3o8bo5b3o3bo$3bo12b2o7b3o$"
     "4b2o10bobo5bo$6bo10b2o4bo2b2o$4b2o18b2obo$bo2bo20bo$obobo2b2o12b2o2bo$bo2bobobo12bobob2o$"
     "4bobo16bo2bo$5b2o16b2o!"},
    {"centinal", CATALOG_OSCILLATOR, 100, 70,
     "xp100_178cyao8gy0ccy0g8oyac871zye1m31y5322z0g8oyae972xooy079dyao8gz23yzy532",
     "2o48b2o$bo48bo$bobo21b2o21bobo$2b2o8bo12b2o12b2o7b2o$11b2o26bobo$10b2o29bo$11b2o2b2o22b3o4$"
     "11b2o2b2o22b3o$10b2o29bo$11b2o26bobo$2b2o8bo12b2o12b2o7b2o$bobo21b2o21bobo$bo48bo$2o48b2o!"},
    {"Gabriel's p138", CATALOG_OSCILLATOR, 138, 44, "xp138_w8gw259r84z79431y1go4iszx42rik8w12",
     "7b3o$6bo2bo$7bo3bo$2bo5b3o$3bo5bo$2ob2o$o2bo9bo$obo9bobo$bo9bo2bo$10b2ob2o$5bo5bo$4b3o5bo$"
     "3bo3bo$5bo2bo$5b3o!"},
    {"Achim's p144", CATALOG_OSCILLATOR, 144, 42, "xp144_33y18kk8yb33zy8equzy9757wggzccyb1221y1cc",
     "2o24b2o$2o24b2o$18b2o$17bo2bo$18b2o$14bo$13bobo$12bo3bo$12bo2bo2$12bo2bo$11bo3bo$12bobo$13bo$"
     "8b2o$7bo2bo$8b2o$2o24b2o$2o24b2o!"},
    {"92P156", CATALOG_OSCILLATOR, 156, 92,
     "xp156_"
     "yg33zy1ogg178cy2iey6c871ggozy323yk32zy2ogg8z33yq844cy033zzy1c453g8oy6o4y2o8g354czy423y811y432"
     "zyg33",
     "20b2o$20b2o4$8b2o22b2o$9bo12b2o8bo$9bobo10bo7bobo$5bo4b2o10bo7b2o4bo$5b3o15bo10b3o$8bo24bo$"
     "7b2o24b2o7$32bo2bo$33b3o$2o38b2o$2o38b2o$6b3o$6bo2bo7$7b2o24b2o$8bo24bo$5b3o10bo15b3o$"
     "5bo4b2o7bo10b2o4bo$9bobo7bo10bobo$9bo8b2o12bo$8b2o22b2o4$20b2o$20b2o!"},
    {"60P312", CATALOG_OSCILLATOR, 312, 60,
     "xp312_yg33zy1g8gy6ieyag8gzy1121ym121zy2ogg8z33yq844cy033zzy1696yao4y6696zyi11zyg33",
     "20b2o$20b2o4$31b2o$22b2o6bo2bo$22bo8b2o$6bo15bo$5bobo15bo$5bobo$6bo7$32bo2bo$33b3o$2o38b2o$"
     "2o38b2o$6b3o$6bo2bo7$35bo$34bobo$18bo15bobo$19bo15bo$9b2o8bo$8bo2bo6b2o$9b2o4$20b2o$20b2o!"},

    {"25P3H1V0.1", CATALOG_SPACESHIP, 3, 25, "xq3_16614e8o4aa82cc2",
     "7b2obo$4b2obob2ob3o$b4o2b2o6bo$o4bo3bo3b2o$b2o!"},
    {"25P3H1V0.2", CATALOG_SPACESHIP, 3, 25, "xq3_km92z1d9czxor33zy11",
     "10bo$8b3ob3o$7b2o6bo$2bo3bo2bo3b2o$b4o$o3bo$bobo2bo$5bo!"},
    {"dart", CATALOG_SPACESHIP, 3, 34, "xq3_mhqkzarahh0heezdhb5",
     "7bo$6bobo$5bo3bo$6b3o2$4b2o3b2o$2bo3bobo3bo$b2o3bobo3b2o$o5bobo5bo$bob2obobob2obo!"},
    {"turtle", CATALOG_SPACESHIP, 3, 44, "xq3_3u0228mc53bgzof0882d6koq1",
     "b3o7bo$b2o2bob2ob2o$3b3o4bo$bo2bobo3bo$o4bo4bo$o4bo4bo$bo2bobo3bo$3b3o4bo$b2o2bob2ob2o$"
     "b3o7bo!"},
    {"wasp", CATALOG_SPACESHIP, 3, 53, "xq3_0keh2ze1k8z7th322az01hs5logzx1221",
     "10b2ob2o$8b2obob2ob2o$5b3obo2b3o2b4o$b3o4b3o5bo4bo$obobob3obo8b2o$obobob4o$bobo4bo2bo$10bo$"
     "2bo$2bo!"},
    {"brain", CATALOG_SPACESHIP, 3, 70, "xq3_07gg2u3t0t3u2gg7zcinjq9630369qjniczw1y71",
     "b3o9b3o$obob2o5b2obobo$obobo7bobobo$bob2ob2ob2ob2obo$5bobobobo$3bobobobobobo$2b2obobobobob2o$"
     "2b3o2bobo2b3o$2b2o2bo3bo2b2o$bo4b2ob2o4bo$bo13bo!"},
    {"glider", CATALOG_SPACESHIP, 4, 5, "xq4_153", "bo$2bo$3o!"},
    {"lightweight spaceship", CATALOG_SPACESHIP, 4, 9, "xq4_6frc", "bo2bo$o$o3bo$4o!"},
    {"middleweight spaceship", CATALOG_SPACESHIP, 4, 11, "xq4_27dee6", "3bo$bo3bo$o$o4bo$5o!"},
    {"heavyweight spaceship", CATALOG_SPACESHIP, 4, 13, "xq4_27deee6", "3b2o$bo4bo$o$o5bo$6o!"},
    {"sidecar", CATALOG_SPACESHIP, 4, 24, "xq4_027deee6z4eqscc6",
     "bo$o5bo$o5bo$5obo2$4b2o$2bo4bo$bo$bo5bo$b6o!"},
    {"quarter", CATALOG_SPACESHIP, 4, 25, "xq4_go217z1b6koox84szy323",
     "8b2o$7b2o$9bo$11b2o$10bo2$9bo2bo$b2o5b2o$2o5bo$2bo4bobo$4b2o2bo$4b2o!"},
    {"B29", CATALOG_SPACESHIP, 4, 34, "xq4_go217z1rmkg4szon7z21",
     "7b3o$7bo$3o6bo$o6bobo$bo4b2ob4o$3b4ob5ob2o$4b2o7b2obo!"},
    {"x66", CATALOG_SPACESHIP, 4, 34, "xq4_0oorxroozdjio404oijd",
     "2bo$2o$o2b3o2bo$o4b3o$b3o2b2o2$b3o2b2o$o4b3o$o2b3o2bo$2o$2bo!"},
    {"Canada goose", CATALOG_SPACESHIP, 4, 36, "xq4_3518ow8c4624zwgc2e0kt288zw33",
     "3o$o9b2o$bo6b3obo$3b2o2b2o$4bo$8bo$4b2o3bo$3bobob2o$3bobo2bob2o$2bo4b2o$2b2o$2b2o!"},
    {"Orion", CATALOG_SPACESHIP, 4, 39, "xq4_y1e3a1zg8w80e705d4q2cz111d8b",
     "3b2o$3bobo$3bo$2obo$o4bo$ob2o6b3o$5b3o4b2o$6b3obobo$13bo$6bobo$5b2obo$6bo$4b2obo$7bo$5b2o!"},
    {"hivenudger", CATALOG_SPACESHIP, 4, 42, "xq4_8444sx5889ezhwh4rrez24447xk22ie",
     "4o5bo2bo$o3bo3bo$o7bo3bo$bo2bo3b4o2$5b2o$5b2o$5b2o2$bo2bo3b4o$o7bo3bo$o3bo3bo$4o5bo2bo!"},
    {"swan", CATALOG_SPACESHIP, 4, 49, "xq4_bh1cgzw1020msze28aehnfzxopp1zw62",
     "bo10b2o$5o6b2o$o2b2o8bo7b2o$2b2obo5b2o6b3obo$11b2o3bob2o$5bobo6b2o$10b3obo4bo$7b3o3bo4bo$"
     "8bo7bo$8bo6bo2$11bo!"},
    {"crane", CATALOG_SPACESHIP, 4, 55, "xq4_235g88zy0ss02csozy6gcv721160848zy44b92y433451a8",
     "b2o$2o$2bo$4b2o3bo$4b2o2bobo$7b2obo$7b2o$7b2o$17b2o$9bo4b2obo$9b3o2b2o$9b3o2b2o$10b2o2$12bo$"
     "11b2o$11bo$12bo2$13b2o$14bob2o$18bo$15b2o$15b2o$17bo$18b2o!"},
    {"big glider", CATALOG_SPACESHIP, 4, 68,
     "xq4_gx18nj88gz662p6401w1eck0gzy0112e68y16jv8zy51675c6",
     "3b3o$3bo2b3o$4bobo$2o7bo$obo4bo2bo$o8b2o$b2o$bo2bo5bob2o$bo9b2obo$3bobo6b2o2bo$4b2obo4b2o3bo$"
     "8bo7bo$7b4o3bobo$7bob2o3b4o$8bo3b2obo$13b2o$9bob3o$10bo2bo!"},
    {"Enterprise", CATALOG_SPACESHIP, 4, 77,
     "xq4_wgos64n3h8gzcnh60m323u8hzy011w1013eg0sk4ba6zy7kb3ozy91",
     "7b3o$5bob2o$4b4o$3b2o5bo$2b3o2bobobo$b2o3bobo2bo$bobob5o$2obobo3bo$o8b2o$b2o2bo3bobo$"
     "4b2o2bob2o6bo$11b2o5b3o$12bo2b3o2bo$12bo2bo2b2o$13bob2o$12b2o$12b2o$11bo$12bobo$11bo2bo$"
     "13bo!"},
    {"hammerhead", CATALOG_SPACESHIP, 4, 92,
     "xq4_osssogy2aghgiszy2fq240m6zy2ub840dcz377731y2a1h197",
     "16bo$b2o11bo3bo$2ob3o7bo$b5o7bo4bo$2b5o5bob4o$6b3obob2o$6b3o4bo$6b3ob3o$10b2o$10b2o$6b3ob3o$"
     "6b3o4bo$6b3obob2o$2b5o5bob4o$b5o7bo4bo$2ob3o7bo$b2o11bo3bo$16bo!"},
    {"sparky", CATALOG_SPACESHIP, 4, 117,
     "xq4_kii2h1h2iikzwml303lmzxkd0dkzrn4264624nrz55icq7qci55zw8d808d8",
     "10bo$10bo15b2o$6b2obob3o10b2o3bo$ob2ob2ob2o2bobo3b2ob4o$o3b2o2bob2o2b3o2bob2o2b2o3bo$"
     "ob2o4b3obob3o6b2o2bo$8b2obo15bo2bo$ob2o4b3obob3o6b2o2bo$o3b2o2bob2o2b3o2bob2o2b2o3bo$"
     "ob2ob2ob2o2bobo3b2ob4o$6b2obob3o10b2o3bo$10bo15b2o$10bo!"},
    {"119P4H1V0", CATALOG_SPACESHIP, 4, 119,
     "xq4_"
     "2580eey3ee0852zx39oky1ko93zwcu0333x3330ucz08gbggy3ggbg8zx8vw3x3wv8zwa8b1ggxgg1b8azy2199g991",
     "33bo$16bo15bobo$6bobo6bo5b2o8bo$6bo4bo4bob6o4b2o$6bob8o10bo2bob3o$9bo5bo7b4o4b3o$4b2o17b3obo$"
     "bo2b2o7b2o8b2o$bo2bo$o$bo2bo$bo2b2o7b2o8b2o$4b2o17b3obo$9bo5bo7b4o4b3o$6bob8o10bo2bob3o$"
     "6bo4bo4bob6o4b2o$6bobo6bo5b2o8bo$16bo15bobo$33bo!"},
    {"30P5H2V0", CATALOG_SPACESHIP, 5, 30, "xq5_88xgxtih8z11dmhmdw111",
     "4bo$3b3o$2b2ob2o2$bobobobo2bo$2o3bo3b3o$2o3bo6bo$10bobo$8bobo$9bo2bo$12bo!"},
    {"44P5H2V0", CATALOG_SPACESHIP, 5, 44, "xq5_0sg3pnxnp3gsz4s01tve0evt10s4",
     "4bo5bo$3b3o3b3o$2bo2bo3bo2bo$b3o7b3o$2bobo5bobo$4b2o3b2o$o4bo3bo4bo$5bo3bo$2o3bo3bo3b2o$"
     "2bo2bo3bo2bo$4bo5bo!"},
    {"58P5H1V1", CATALOG_SPACESHIP, 5, 58, "xq5_ybu2919966zy6gsw25cc03zy2g223zs31l1hg76z1661",
     "20b2o$20b2o$19bo2bo$16b2obo2bo$22bo$14b2o3bo2bo$14b2o5bo$15bob5o$16bo3$13b3o$13bo$11b2o$"
     "5b2o4bo$5b3o3bo$3bo4bo$3bo3bo$7bo$2b2obobo$2o5bo$2o4b2o$2b4o!"},
    {"60P5H2V0", CATALOG_SPACESHIP, 5, 60, "xq5_qv3oowg9v0v9gwoo3vqzw1wuhp43034phuw1",
     "5bo7bo$3b2ob2o3b2ob2o$6b2o3b2o$8bobo$bo4bobobobo4bo$3o5bobo5b3o$o5bobobobo5bo$"
     "2bo2bo2bobo2bo2bo$2b2o3b2ob2o3b2o$o7bobo7bo$o6b2ob2o6bo!"},
    {"67P5H1V1", CATALOG_SPACESHIP, 5, 67, "xq5_g8kk9viciiz3wfkpj8w3zy49be8497orkgggzy511y0sr1011",
     "5b3o$4bo3b2o$3b2o3bo$2bo5bo$bob2o4b2o$2o2bo6bo$3b2o2bo$3b2ob2o$4bo$5b5o$6bo2b3o2b2o$"
     "9bob2o2bob2o$9bo3bobo2bo$10b5o5bo$9bo2bo2bo5bo$21bo$16b3o$16bo$15bo$16b2o!"},
    {"70P5H2V0", CATALOG_SPACESHIP, 5, 70, "xq5_4b1ny6n1b4zw1239lewel9321zwg8s24733742s8gzy211w11",
     "2bo12bo$bobo10bobo$2ob2o8b2ob2o$2o14b2o$2bo12bo$2b4o6b4o$2bo2b2o4b2o2bo$3b2o2bo2bo2b2o$"
     "4b2ob4ob2o$5bobo2bobo$6bo4bo2$5bo6bo$3b2ob2o2b2ob2o$4bo8bo$4b2o6b2o!"},
    {"spider", CATALOG_SPACESHIP, 5, 76, "xq5_ug1hmgc865da808ad568cgmh1guz124w6yb6w421",
     "6bo3b3o5b3o3bo$3b2ob5ob2o3b2ob5ob2o$bob2obo5bobobobo5bob2obo$o3bobo3b5ob5o3bobo3bo$"
     "4b3o5b2o3b2o5b3o$bo2bob3o13b3obo2bo$3bo23bo!"},
    {"86P5H1V1", CATALOG_SPACESHIP, 5, 86,
     "xq5_wg044b12u4x6oz6qhigxg8d0iksgesg0gz0ghw14phsy2325c43zx110266da6ogzy51221",
     "9b3o$8bo$7bo$11b2o$8b2obo$14b3o$11bo2b2o2b2o$2bo8b2obo3b2o$bo2bo6bo2b2o$o3bo$o11bo2bo$"
     "o2b2ob3o3bo3b2ob2o$3bo3bo2b2o2bo2bo$17b2o2bo$5b4o3bo5bo3bo$5b2obobo10bo$5bo5bo6b2o$11b3o$"
     "6b2o5b2obo$6b2o3bo4bo$11bo$13bobo$14bo!"},
    {"snail", CATALOG_SPACESHIP, 5, 128,
     "xq5_"
     "xg8ud2x2du8gz0ggt884y1488tggz0g804a4y14a408gzw2hb4wo0ow4bh2zy0pnp0v0v0pnpzy25rh0hr5zxgo89b707"
     "b98ogz772y9277",
     "bo$bo$o$b3o17b3o3b3o$b2obo9bo3bobo6b3o$2bo11b2obo7bo4b4o$6bo6bo3bobo3b2obo5b2o$"
     "3bo2bob3o3b2o9bo8b2obo$3b2obo5bo5bo17bo$9bob7o2$9bob7o$3b2obo5bo5bo17bo$"
     "3bo2bob3o3b2o9bo8b2obo$6bo6bo3bobo3b2obo5b2o$2bo11b2obo7bo4b4o$b2obo9bo3bobo6b3o$"
     "b3o17b3o3b3o$o$bo$bo!"},
    {"295P5H1V1", CATALOG_SPACESHIP, 5, 295,
     "xq5_"
     "0g84i06owcih1d50gggz02244842102jm4c8zs2hh627sg6cc330ce0m640sz1010sx1wqr38y1sg1e648eczy85444op"
     "93a10ho0caiikxsggzyc4dews26oy2dswkjf8ozyihgh20664c011x1tvo0c4zyk3665sjsgooo0gg06tie0go8ozysc5"
     "11655jm53017aco0a4zyy75135e8421zyzw121",
     "13b2o$5b2o4b2obobo$4b3o4b4o$3b2o6b2o5bo$2b2o2b2o3bo2bo2bo$b2o5bo7bo2b2o$b2obo3b4o$"
     "4bo3b2o2b2obo$5b3o4bobo$6b2o3b2o2bo$6bo5bo$b4obo2bo2bo3bo$b3o3b5o2b7obo$obo4bo10bo2b2o$"
     "3obo3bo3bo5b3o$7bobo2bo7b2o$bo3bo5b2o8b2o2bobo$4bo7bo8b3obob3o$3bo8b3o6bo4bo$5bo6bobo5bobo$"
     "5bo6bob2o3bo4bo$13bob4o3bo5bo2bo$12b2o2b2obobo3bob3o$17bo6bo2b3o3b3o$20bo2bo6b2o$"
     "16b2o4bo2bo10b2o$18bo13bo3bo$16b2o4b2o8bo$17bo3b3o8bobobobo$17bo4b2o8bo5b2o$24bo8bo2b3o$"
     "21bo2bo8bo8bo$26b4o8b2o3bo$23bo6b2o6b2o3bo$23bo4bo12bo$23bo15bo$25b2obobo7bo2bo$25bo4bo9b3o$"
     "28b3ob2o2bo3bo3bob2o$29bo2b2obo5bo3bo2bo$37b2o2bo3bo$34bob2ob2obo2b2o3bo$31bo5bo3bo7bobo$"
     "32b2o12b2o3bo$38bo7b2o$39b3o3b2o2bo$38bo2bob3o$38bo4b2o$39bo$42bo2bo$41bo$42b2o!"},
    {"56P6H1V0", CATALOG_SPACESHIP, 6, 56, "xq6_eaqqrexcswscxerqqaezy2c330a66a033czy331y213",
     "5b3o10b3o$3obo7b2o7bob3o$4bo3bo2bo2bo2bo3bo$4bo5bo4bo5bo$10b2o2b2o$7bo3bo2bo3bo$7bobo6bobo$"
     "8b10o$10bo4bo$8bo8bo$7bo10bo$8bo8bo!"},
    {"dragon", CATALOG_SPACESHIP, 6, 140,
     "xq6_03m0m3y03m0m3zw3gn3aaaa3ng3zwu97y279uz22qggy2ggq22zxq03q22q30qzxdidy0did",
     "13bo2b2o6bo2b3o$5bo3b4ob6o4bo2b3o$b5o4bo4bo4b3o$o6b2obo6b2ob3o2bob3o$b5ob3o8b4o3bob3o$"
     "5bo2bo14bo$8b2o10b2ob2o$8b2o10b2ob2o$5bo2bo14bo$b5ob3o8b4o3bob3o$o6b2obo6b2ob3o2bob3o$"
     "b5o4bo4bo4b3o$5bo3b4ob6o4bo2b3o$13bo2b2o6bo2b3o!"},
    {"seal", CATALOG_SPACESHIP, 6, 184,
     "xq6_"
     "8m2bsutbo6sgoooz6g2c0krong7mji2coozw2074o4csc40o3kgg0oozy433xp3bg3263co0nqqy1gzy9106ifwc81fq0"
     "pwc5w7zyd12w1j9hzyh7la",
     "3bo2b2o$b3obobobo$bo2b3o2b2o$o2b6obob3o$bo2b3obob5o$6bobobobo$obo3bobob5o$o2bobo2bob2o3bo$"
     "3bo2b2o7b3o$bo3b5ob3o2b2o$4bo9bo$2bobo9bo$4b2ob5o3bo$6bob3o2bo5b2o$6bo2bo3bob3ob2o$"
     "8b2o3b3obo2bo3bo$8b2o4b2ob4o3b3o$19bobo2bo$13bobo5b2o2b2o$13bo2bo5bob3o5bo$"
     "13bo3bo4b2o2bo3bo2bo$15b3o5b2o8bo$15bobo2bo2bo5b2o2bo$17bo2b2ob2obo2bo$16bo7bobo$17bo3b4o$"
     "18bo3bo2$23bo$22bobo$21b2o$21bobo$21b2o$23bo$22bo!"},
    {"Sir Robin", CATALOG_SPACESHIP, 6, 282,
     "xq6_"
     "yyocxukcy6gocs20h0a38bac2qq73uszyjo4w8y0e4mo0vu0o606s6444u08clav0h03g440qq1333333x11zy9ecec2i"
     "k032i210sw3f0hy011w70401011033547442zy0emj896he1e1kif6q2gc50ew9qb30dzgo403gg066m32w11z34407q4"
     "41n6zy311",
     "4b2o$4bo2bo$4bo3bo$6b3o$2b2o6b4o$2bob2o4b4o$bo4bo6b3o$2b4o4b2o3bo$o9b2o$bo3bo$6b3o2b2o2bo$"
     "2b2o7bo4bo$13bob2o$10b2o6bo$11b2ob3obo$10b2o3bo2bo$10bobo2b2o$10bo2bobobo$10b3o6bo$"
     "11bobobo3bo$14b2obobo$11bo6b3o2$11bo9bo$11bo3bo6bo$12bo5b5o$12b3o$16b2o$13b3o2bo$11bob3obo$"
     "10bo3bo2bo$11bo4b2ob3o$13b4obo4b2o$13bob4o4b2o$19bo$20bo2b2o$20b2o$21b5o$25b2o$19b3o6bo$"
     "20bobo3bobo$19bo3bo3bo$19bo3b2o$18bo6bob3o$19b2o3bo3b2o$20b4o2bo2bo$22b2o3bo$21bo$21b2obo$"
     "20bo$19b5o$19bo4bo$18b3ob3o$18bob5o$18bo$20bo$16bo4b4o$20b4ob2o$17b3o4bo$24bobo$28bo$"
     "24bo2b2o$25b3o$22b2o$21b3o5bo$24b2o2bobo$21bo2b3obobo$22b2obo2bo$24bobo2b2o$26b2o$22b3o4bo$"
     "22b3o4bo$23b2o3b3o$24b2ob2o$25b2o$25bo2$24b2o$26bo!"},
    {"loafer", CATALOG_SPACESHIP, 7, 20, "xq7_3nw17862z6952",
     "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"},
    {"weekender", CATALOG_SPACESHIP, 7, 36, "xq7_7dfxg88gxfd7zw123u2222u321",
     "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!"},
    {"lobster", CATALOG_SPACESHIP, 7, 83,
     "xq7_ggg0774wguez1130g06mgcc403ju4y1ooz03331oo31gy112w62ec0ac4zy213111igzy4cc0j6mzy831",
     "12b3o$12bo$13bo2b2o$16b2o$12b2o$13b2o$12bo2bo2$14bo2bo$14bo3bo$15b3obo$20bo$2o2bobo13bo$"
     "obob2o13bo$o4bo2b2o13b2o$6bo3bo6b2o2b2o2bo$2b2o6bo6bo2bo$2b2o4bobo4b2o$9bo5bo3bo3bo$"
     "10bo2bo4b2o$11b2o3bo5bobo$15bo8b2o$15bo4bo$14bo3bo$14bo5b2o$15bo5bo!"},
    {"copperhead", CATALOG_SPACESHIP, 10, 30, "xq10_o5995ozes88sezw33",
     "b4o2$bo2bo$ob2obo$o4bo2$o4bo$2o2b2o$6o$bo2bo$2b2o$2b2o!"},
    {"fireship", CATALOG_SPACESHIP, 10, 54, "xq10_ss1w1ssz0gommogz0r1gg1rzw5445",
     "4b2o$3b4o2$2b6o$3b4o2$2b2o2b2o$2obo2bob2o$3bo2bo3$4b2o$4b2o2$bobo2bobo$o2bo2bo2bo$o8bo$o8bo$"
     "2o6b2o$2b6o!"},
    {"Schick engine", CATALOG_SPACESHIP, 12, 40, "xq12_fh1i0i1hfzw8sms8zxfjf",
     "4o$o3bo9bo$o11b2o$bo2bo2b2o5b3o$6b3o6b3o$bo2bo2b2o5b3o$o11b2o$o3bo9bo$4o!"},
    {"Coe ship", CATALOG_SPACESHIP, 16, 28, "xq16_gcbgzvgg826frc",
     "4b6o$2b2o5bo$2obo5bo$4bo3bo$6bo$6b2o$5b4o$5b2ob2o$7b2o!"},
    {"ecologist", CATALOG_SPACESHIP, 20, 71, "xq20_7911ax27de6zwsi0120goe4zgggg1022yaa983z34w5",
     "4o5b2o$o3bo3b2ob2o$o8b4o$bo2bo5b2o2$5bo9b2o$3b3o8b5o$2bo3bo5bo4b2o$2bo4b5o5b2o$2b2obob4o4b2o$"
     "4bo3b2ob3o$5bobo3$4o$o3bo$o$bo2bo!"},
    {"2-engine Cordership", CATALOG_SPACESHIP, 96, 100,
     "xq96_"
     "y8573w8aegvzys33zwg8gyvoozsvv0338gy2442cia049uo239e4z037e8x1z08464ogzy011zy3oozyf51guozyd2451"
     "032",
     "12bo$12bo5b3o$11bobo3b2o2bo$12bo3bo5bo$12bo3bo$17bo2b2o$18b2o11b2o$31b2o7$b3o35b2o$"
     "b3o21bo13b2o$2bo12b2o9b2o$3b2o9bob3o8b2o$4bo9bo3bo10bo$3bo11b2obo5b5o$16bo10bo3$b2o$b2o$2bo$"
     "2bo$bobo$o$bo2b2o$2bo3bo$4b2o$4bo7$6b2o$6b2o$19bo$19b3o$20b2o$20bo2$18b2obo$18b4o$20b2o!"},

    {"p22 gun", CATALOG_GUN, 22, 76, NULL,
     "18b2o$19bo7bo$19bobo14b2o$20b2o12b2o2bo$24b3o7b2ob2o$24b2ob2o7b3o$24bo2b2o12b2o$25b2o14bobo$"
     "35bo7bo$43b2o2$2o$bo$bobo13b3o$2b2o3bo8bo3bo$6bob2o6bo4bo$5bo4bo6b2obo$6bo3bo8bo3b2o$"
     "7b3o13bobo$25bo$25b2o!"},
    {"p24 gun", CATALOG_GUN, 24, 314, NULL,
     "23bo2bo$21b6o$17b2obo8bo$13b2obobobob8o2bo$11b3o6bobo3bo3b3o$10bo4bo2bobo3bo3b2o$"
     "11b5o2bob4obo3bob2o$12bo4b2o5bobob2o2bo4b2obo$10bo3b2o3bob2o2b2o2b2o5bob2obo$"
     "10b5ob4obo14bo4bo$21bo8bo2b2obob2ob2o$12b3o3b3o3bobo6bobobobobo$11bo6bo4bo2bobobo4bobobobo$"
     "12b2o2bobo7bo2b2o3bobob2ob2o$2ob2o18b2ob2ob3o2bo3bobo$bobo6bo3bobobo4bo2bo13bo$"
     "o2bo2bo2bobo3bob3o3bobo8bobob2o$3ob2obob3o11bo9b2o$3bobobob2o22bo$2bob2o3bobo14b2o5bo2bo$"
     "bo3b2o4bo13b3o5bo$b2o7b2o14b2o5b2o$10b2o6b3o13bobob2o$b2o7b2o6bobo19bo$"
     "bo3b2o4bo6b3o13bo3bobo$2bob2o3bobo22bobob2ob2o$3bobobob2o24bobobobo$3ob2obob3o21bobobobobo$"
     "o2bo2bo2bobo9b2o10b2obob2ob2o$bobo6bo10bo14bo4bo$2ob2o17b3o11bob2obo$24bo12b2obo!"},
    {"Gosper glider gun", CATALOG_GUN, 30, 36, NULL,
     "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$"
     "12b2o!"},
    {"p36 gun", CATALOG_GUN, 36, 167, NULL,
     "48bo$46b3o$45bo$45b2o7$33b2o$32bo2bo$32bobobo$33bo2b3o2$35b2o5b2o$35bo5bob2o$41bo2bo$42b3o$"
     "38b2o2b2o$37b3o$37bo2bo$37b2obo5bo$38b2o5b2o$26b2o$2o23bo2bo14b3o2bo$bo24bobo16bobobo$"
     "bobo18b2o3bo18bo2bo$2b2o10bo8bob2o20b2o$13b2o10bo$12b2obo9bo$13bobo$14b2o$23b2o$23bobo$"
     "13bo9bob2o$13bo10b2o$12b2obo8bo$11bo3b2o$10bobo$10bo2bo$11b2o11bo11b2o$23bobo11bo$23bobo2b9o$"
     "20b2obo2bob7o2b3o$20b2obo4b6o2bo2bo$23bo13b2o$23bobo4b2o$24b2o4b2o!"},
    {"p44 gun", CATALOG_GUN, 44, 115, NULL,
     "17b2o6b2o$17b2o6b2o7$b2o38b2o$obo38bobo$obob2o32b2obobo$bobobo32bobobo$3bo36bo$"
     "2bo2bo13bo4bo13bo2bo$2bo15b2o4b2o15bo$2bo3bo10bo8bo10bo3bo$2bo3bo11b2o4b2o11bo3bo$"
     "2bo16bo4bo16bo$2bo2bo32bo2bo$3bo36bo$bobobo32bobobo$obob2o32b2obobo$obo38bobo$b2o38b2o4$"
     "15b2o$16bo$13b3o$13bo20b2o$18b2o14bobo$18b2o16bo$36b2o4$20b2o$19bobo$19bo$18b2o!"},
    {"p44 MWSS gun", CATALOG_GUN, 44, 179, NULL,
     "7bo$2b2o3bobo4bo$2bo2b2o2bobob2obo2b3o2b2o$4b2o7b2obobob2o2b2o$3b3o7bo7b3o9bo$23bo7b3o$"
     "23bo6bo8b3o$30b2o7bo2bo$9b2o14bo13bo$9b2o13bo14bo3bo$25b2o12bo$24bobo13bobo2$23bobo5b3o$"
     "24bo5bo2bo14b2o$2o12b3o7bo6b2o11b2obobo$2o11bo3bo26b2obo$13b2ob2o30bo$33b2o9b2ob2o$"
     "30b2o13bobo$45bobo$46bo$13b2ob2o13bobo$2o11bo3bo13b2o$2o12b3o$27b2o$27bobo$29bo$29b2o2$9b2o$"
     "9b2o2$23bo$23bo$3b3o7bo7b3o$4b2o7b2obobob2o2b2o$2bo2b2o2bobob2obo2b3o2b2o$2b2o3bobo4bo$7bo!"},
    {"p45 gun", CATALOG_GUN, 45, 132, NULL,
     "15bo2bo2bo$15b7o2$15b7o$15bo2bo2bo6$16bo2bo$12b2o2bo2bo$12b2o2bo2bo7b2o$27b2o4b2o3bo2bo3b2o$"
     "33b5o4b5o$33b2o3bo2bo3b2o$27b3o2$2ob2o$bobo23b3o$bobo6b3o$2ob2o29bobo$bobo31b2o$bobo6b3o22bo$"
     "2ob2o2$11b2o$11b2o7bo2bo2b2o$20bo2bo2b2o$20bo2bo3$47bo$45bobo$46b2o$18bo2bo2bo$18b7o2$18b7o$"
     "18bo2bo2bo!"},
    {"new gun", CATALOG_GUN, 46, 56, NULL,
     "25b2o5b2o$25b2o5b2o12$27b2ob2o$26bo5bo2$25bo7bo$25bo2bobo2bo$25b3o3b3o5$17bo$2o15b2o$2o16b2o$"
     "13b2o2b2o4$13b2o2b2o$2o16b2o7b2o$2o15b2o8b2o$17bo!"},
    {"p60 gun", CATALOG_GUN, 60, 87, NULL,
     "28bo$28bobo$11b2o18b2o$9bo3bo17b2o4b2o$3b2o3bo5bo16b2o4b2o$3b2o2b2obo3bo13bobo$8bo5bo13bo$"
     "9bo3bo$11b2o8$10bobo$9bo2bo3b2o$2o6b2o5b3ob2o2b2o$2o4b2o3bo3bo3bo3bobo$8b2o5bobo8bo$"
     "9bo2bo2b2o6bo2bo$10bobo13bo$23bobo7b2o$23b2o8bobo$35bo$35b2o!"},
    {"AK94 gun", CATALOG_GUN, 94, 103, NULL,
     "7bo7bo7b2o$7b3o5b3o5b2o$10bo7bo$9b2o6b2o16b2o$30b2o2bo2bo$30bobo2b2o$33b2o$5bo28bo$"
     "5b3o26bob2o$8bo22b2obo2bo$7b2o22b2ob2o3$17bo$2b2ob2o9bobo10b2o$o2bob2o8bo3bo9bo$"
     "2obo11bo3bo10b3o$3bo11bo3bo12bo$3b2o11bobo$b2o2bobo9bo$o2bo2b2o$b2o16b2o$19bo$13b2o5b3o$"
     "13b2o7bo!"},
    {"B-52 bomber", CATALOG_GUN, 104, 85, NULL,
     "b2o$b2o17bo$19bobo12bobo$20bo12bo$2o7b2o23bo2bo$2obo5b2o23bobobo$3bo23bo7bo2bo$3bo23b2o7b2o$"
     "o2bo17b2o5bo$b2o18bo$21b3o$36b2o$36b2o$b2o$o2bo$obobo16bobo4b2o5b2o$bo2bo17b2o4b2o5b2obo$"
     "5bo12bo3bo15bo$2bobo12bobo18bo$18bo16bo2bo$36b2o!"},
    {"Simkin glider gun", CATALOG_GUN, 120, 36, NULL,
     "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$"
     "23bo!"},
    {"p184 gun", CATALOG_GUN, 184, 38, NULL,
     "19bo$17b3o$16bo$16b2o$30bo$28b3o$27bo$27b2o5$20b2o$19bobo$19bo$19b2obo$2b2o17b2o$bobo$bo$2o8$"
     "6b2o$5bobo$5bo$4b2o!"},
    {"p246 gun", CATALOG_GUN, 246, 87, NULL,
     "34bo$34b3o$32b2o3bo$31bobob2obo$30bo2bo2bobo$36bob2o$34bobo$32bobobo$33b2ob2o2$2o$bo$"
     "bobo17b2o$2b2o18bo18b2o$20bobo18bo$20b2o17bobo$39b2o7$29b2o$23bo5b2o$17b2ob3o$17bo2b4o$"
     "17bob2o3$5bo$4bob4o$3bobob3o$2bobo$3bo$3b2o$3b2o$3b2o!"},
    {"p690 gun", CATALOG_GUN, 690, 120, NULL,
     "11bo$11b3o$14bo$13b2o5$15b3o$14bo3bo2$13bo5bo$13b2o3b2o2$42b2obo$16bo6b2o12b3o2b2o2bo$"
     "2o13bobo5b2o13b2o6bo3b2o$bo13bobo21b3o3b4o2bo$bobo5bo5bo24bo3bo3b3o$2b2o3bobo5bo8bo5bo$"
     "6bobo6bo2bo5bo5bo9bo3bo3b3o$5bo2bo6bo2bo20b3o3b4o2bo$6bobo7b2o2b2o11b2o3b2o6bo3b2o$"
     "7bobo27b3o2b2o2bo$9bo14bo5bo11b2obo$24bo5bo!"},

    {"blinker puffer", CATALOG_PUFFER, 8, 37, NULL,
     "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!"},
    {"pufferfish", CATALOG_PUFFER, 12, 44, NULL,
     "3bo7bo$2b3o5b3o$b2o2bo3bo2b2o$3b3o3b3o2$4bo5bo$2bo2bo3bo2bo$o5bobo5bo$2o4bobo4b2o$6bobo$"
     "3bobo3bobo$4bo5bo!"},
    {"glider train", CATALOG_PUFFER, 64, 92, NULL,
     "30bo$31bo$25bo5bo$4bo21b6o5b6o$5bo30bo5bo$o4bo36bo$b5o30bo4bo$38b2o2$37bo$36bo$35b2o3b2o$"
     "35bobo3b2o$36bo3b2o$40bo2$40bo$36bo3b2o$35bobo3b2o$35b2o3b2o$36bo$37bo2$38b2o$b5o30bo4bo$"
     "o4bo36bo$5bo30bo5bo$4bo21b6o5b6o$25bo5bo$31bo$30bo!"},
    {"puffer 1", CATALOG_PUFFER, 128, 44, NULL,
     "b3o6bo5bo6b3o$o2bo5b3o3b3o5bo2bo$3bo4b2obo3bob2o4bo$3bo19bo$3bo2bo13bo2bo$3bo2b2o11b2o2bo$"
     "2bo3b2o11b2o3bo!"},
    {"puffer 2", CATALOG_PUFFER, 140, 22, NULL,
     "b3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo!"},
    {"block-laying switch engine", CATALOG_PUFFER, 288, 10, NULL, "6bo$4bob2o$4bobo$4bo$2bo$obo!"},
    {"time bomb", CATALOG_PUFFER, 384, 17, NULL,
     "bo11b2o$obo4bo6bo$7bo4bo$2bo2bo3bo2bo$2b2o6bo$3bo!"},
    {"Noah's ark", CATALOG_PUFFER, 1344, 16, NULL,
     "10bobo$9bo$10bo2bo$12b3o6$bo$obo2$o2bo$2b2o$3bo!"},

    {"backrake", CATALOG_RAKE, 8, 88, NULL,
     "5b3o11b3o$4bo3bo9bo3bo$3b2o4bo7bo4b2o$2bobob2ob2o5b2ob2obobo$b2obo4bob2ob2obo4bob2o$"
     "o4bo3bo2bobo2bo3bo4bo$12bobo$2o7b2obobob2o7b2o$12bobo$6b3o9b3o$6bo3bo9bo$6bobo4b3o$"
     "12bo2bo4b2o$15bo$11bo3bo$11bo3bo$15bo$12bobo!"},
    {"space rake", CATALOG_RAKE, 20, 65, NULL,
     "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$"
     "11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!"},

    {"R-pentomino", CATALOG_METHUSELAH, 0, 5, NULL, "b2o$2o$bo!"},
    {"block and glider", CATALOG_METHUSELAH, 0, 6, NULL, "2o$obo$2b2o!"},
    {"century", CATALOG_METHUSELAH, 0, 6, NULL, "2b2o$3o$bo!"},
    {"stairstep hexomino", CATALOG_METHUSELAH, 0, 6, NULL, "2b2o$b2o$2o!"},
    {"thunderbird", CATALOG_METHUSELAH, 0, 6, NULL, "3o2$bo$bo$bo!"},
    {"acorn", CATALOG_METHUSELAH, 0, 7, NULL, "bo$3bo$2o2b3o!"},
    {"B-heptomino", CATALOG_METHUSELAH, 0, 7, NULL, "ob2o$3o$bo!"},
    {"diehard", CATALOG_METHUSELAH, 0, 7, NULL, "6bo$2o$bo3b3o!"},
    {"Herschel", CATALOG_METHUSELAH, 0, 7, NULL, "o$obo$3o$2bo!"},
    {"multum in parvo", CATALOG_METHUSELAH, 0, 7, NULL, "3b3o$2bo2bo$bo$o!"},
    {"pi-heptomino", CATALOG_METHUSELAH, 0, 7, NULL, "3o$obo$obo!"},
    {"gliders by the dozen", CATALOG_METHUSELAH, 0, 8, NULL, "2o2bo$o3bo$o2b2o!"},
    {"switch engine", CATALOG_METHUSELAH, 0, 8, NULL, "bobo$o$bo2bo$3b3o!"},
    {"bunnies", CATALOG_METHUSELAH, 0, 9, NULL, "o5bo$2bo3bo$2bo2bobo$bobo!"},
    {"rabbits", CATALOG_METHUSELAH, 0, 9, NULL, "o3b3o$3o2bo$bo!"},
    {"2-glider mess", CATALOG_METHUSELAH, 0, 10, NULL, "2bo$obo$b2o$11bo$9b2o$10b2o!"},
    {"queen bee", CATALOG_METHUSELAH, 0, 12, NULL, "3bo$2bobo$bo3bo$2b3o$2o3b2o!"},
    {"blom", CATALOG_METHUSELAH, 0, 13, NULL, "o10bo$b4o6bo$2b2o7bo$10bo$8bobo!"},
    {"Lidka", CATALOG_METHUSELAH, 0, 15, NULL, "10b3o$10bo$10bo3bo$11bo2bo$12b3o2$bo$obo$bo!"},
    {"Iwona", CATALOG_METHUSELAH, 0, 19, NULL,
     "14b3o6$2bo$3b2o$3bo14bo$18bo$18bo$19bo$18b2o$7b2o$8bo5$2o$bo!"},
    {"Justyna", CATALOG_METHUSELAH, 0, 20, NULL,
     "17bo$16bo2bo$17b3o$17bo2bo2$2o16bo$bo16bo$18bo8$19b3o$11b3o!"},
    {0},
};

const CatalogAlias catalog_aliases[] = {
    {"4 boats", "four boats"},
    {"bi-loaf", "half-bakery"},
    {"BLSE", "block-laying switch engine"},
    {"carrier", "aircraft carrier"},
    {"Cordership", "2-engine Cordership"},
    {"eater", "eater 1"},
    {"figure-8", "figure eight"},
    {"fishhook", "eater 1"},
    {"galaxy", "Kok's galaxy"},
    {"glider gun", "Gosper glider gun"},
    {"glider-producing switch engine", "time bomb"},
    {"Gosper gun", "Gosper glider gun"},
    {"HW emulator", "heavyweight emulator"},
    {"HWSS", "heavyweight spaceship"},
    {"integral", "integral sign"},
    {"long long barge", "very long barge"},
    {"long long boat", "very long boat"},
    {"long long canoe", "very long canoe"},
    {"long long ship", "very long ship"},
    {"long long snake", "very long snake"},
    {"LW emulator", "lightweight emulator"},
    {"LWSS", "lightweight spaceship"},
    {"MW emulator", "middleweight emulator"},
    {"MW volcano", "middleweight volcano"},
    {"MWSS", "middleweight spaceship"},
    {"octagon II", "octagon 2"},
    {"octagon IV", "octagon 4"},
    {"phoenix", "phoenix 1"},
    {"pi", "pi-heptomino"},
    {"puffer train", "puffer 2"},
    {"python", "long snake"},
    {"ship tie boat", "boat tie ship"},
    {"Simkin gun", "Simkin glider gun"},
    {0},
};
