openapi: 3.1.0
info:
  title: Grove
  version: 1.2.0
  summary: Conway's Life and rotting oranges, over HTTP.
  description: |
    Grove keeps no state: each request holds all that it needs.

    - A body is a JSON object, a bare JSON array (the board or grid), or a file as it is. Its content
      decides, not `Content-Type`. Gzip and UTF-16 are recognised.
    - A body may be a form: its fields are options, and its one file stands for the body.
    - A choice may be in any letter case, and a record such as `origin` may be an array of its numbers.
    - Each option may be a query parameter instead of a member. An unknown or repeated one is refused.
    - A whole number may be written `2`, `2.0`, `2e0` or `"2"`. It is read exactly, or refused.
    - In a reply, an integer beyond ±(2^53−1) is a decimal string, so that JavaScript loses nothing.
    - An error is an RFC 9457 problem with a stable `code`. A path that is neither listed here nor a
      file of the playground gets the response `NotFound`, and a method that is not listed gets `MethodNotAllowed`.
    - Every `GET` also answers `HEAD`, and every path answers `OPTIONS`. When `Accept-Encoding` allows
      it, this file, the playground, and results from 16 KiB are gzipped; pictures and streams are not.
    - A page on an origin that `--cors-origin` allows can read every reply, errors too, and the
      headers listed here.

    A request example and the response example of the same name belong together.
servers:
  - url: .
    description: The service that served this file
security:
  - {}
  - token: []
tags:
  - name: Life
    description: Life and other cellular automata. x is the column, y the row, and y grows downward.
  - name: Oranges
    description: Rot spreading through a grid, which is a breadth-first search from many sources.
  - name: Service
    description: The playground, this file, and what operators and browsers ask for.

paths:
  /life:
    parameters:
      - $ref: "#/components/parameters/pattern"
      - $ref: "#/components/parameters/board"
      - $ref: "#/components/parameters/cells"
      - $ref: "#/components/parameters/parts"
    post:
      operationId: life
      tags: [Life]
      summary: Advance a pattern
      description: |
        RLE and macrocell output carry the rule, grid, position and generation. Posted back, or opened
        in Golly, they continue the same run, unless a `window` cut them.
      parameters: &lifeOptions
        - $ref: "#/components/parameters/generations"
        - $ref: "#/components/parameters/rule"
        - $ref: "#/components/parameters/ruleFile"
        - $ref: "#/components/parameters/fileRule"
        - $ref: "#/components/parameters/center"
        - $ref: "#/components/parameters/lifeTopology"
        - $ref: "#/components/parameters/size"
        - $ref: "#/components/parameters/origin"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/lifeOutput"
        - $ref: "#/components/parameters/window"
        - $ref: "#/components/parameters/lifeInclude"
        - $ref: "#/components/parameters/comments"
        - $ref: "#/components/parameters/scale"
        - $ref: "#/components/parameters/pixels"
        - $ref: "#/components/parameters/margin"
        - $ref: "#/components/parameters/gridlines"
        - $ref: "#/components/parameters/colors"
        - $ref: "#/components/parameters/requestId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/LifeRequest"
                - $ref: "#/components/schemas/Board"
            examples:
              board:
                summary: One generation of a board
                value: { board: [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]] }
              bareArray:
                summary: The board alone
                value: [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
              cells:
                summary: A glider on the infinite plane
                value: { cells: [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]], generations: 400 }
              farFuture:
                summary: The Gosper glider gun at generation 10^18
                value:
                  pattern: "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
                  generations: "1e18"
                  output: summary
              window:
                summary: One corner of a torus, under another rule
                value:
                  board: [[1, 1, 0, 1], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]
                  rule: HighLife
                  topology: torus
                  window: { x: 0, y: 0, width: 2, height: 2 }
              badCell:
                summary: A cell that is neither 0 nor 1
                value: { board: [[0, 1], [2, 0]] }
              unknownFamily:
                summary: A rule that Grove does not run
                value: { cells: [[0, 0]], rule: JvN29 }
              tooLarge:
                summary: A result too large to list
                value: { cells: [[0, 0], [1000000000, 1000000000]], generations: 0, output: board }
          text/plain:
            schema: { $ref: "#/components/schemas/TextFile" }
            examples:
              rleFile:
                summary: An RLE file as it is
                value: "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
              brokenFile:
                summary: An RLE file with a stray character
                value: "x = 3, y = 3\nbo$2b?$3o!\n"
          application/octet-stream:
            schema: { $ref: "#/components/schemas/BinaryFile" }
          multipart/form-data:
            schema: { $ref: "#/components/schemas/Form" }
      responses:
        "200":
          description: The result, in the form that `output` names.
          headers: &computed
            Server-Timing: { $ref: "#/components/headers/Server-Timing" }
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content: &lifeResults
            application/json:
              schema: { $ref: "#/components/schemas/LifeReply" }
              examples:
                board:
                  value:
                    board: [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]
                    origin: { x: 0, y: 0 }
                    generation: 1
                    population: 5
                    bounds: { x: 0, y: 1, width: 3, height: 3 }
                    rule: B3/S23
                    topology: bounded
                bareArray:
                  value:
                    board: [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
                    origin: { x: 0, y: 0 }
                    generation: 1
                    population: 3
                    bounds: { x: 1, y: 0, width: 1, height: 3 }
                    rule: B3/S23
                    topology: bounded
                cells:
                  value:
                    cells: [[101, 100], [102, 101], [100, 102], [101, 102], [102, 102]]
                    generation: 400
                    population: 5
                    bounds: { x: 100, y: 100, width: 3, height: 3 }
                    rule: B3/S23
                    topology: infinite
                farFuture:
                  value:
                    generation: "1000000000000000000"
                    population: "166666666666666713"
                    bounds: { x: 0, y: 0, width: "250000000000000018", height: "250000000000000005" }
                    rule: B3/S23
                    topology: infinite
                window:
                  value:
                    board: [[1, 0], [1, 0]]
                    origin: { x: 0, y: 0 }
                    generation: 1
                    population: 3
                    bounds: { x: 0, y: 0, width: 1, height: 4 }
                    rule: B36/S23
                    topology: torus
                    extent: { x: 0, y: 0, width: 4, height: 4 }
                rleFile:
                  value:
                    pattern: "#CXRLE Pos=0,1 Gen=1\nx = 3, y = 3, rule = B3/S23\nobo$b2o$bo!\n"
                    generation: 1
                    population: 5
                    bounds: { x: 0, y: 1, width: 3, height: 3 }
                    rule: B3/S23
                    topology: infinite
            text/plain:
              schema:
                type: string
                description: The file alone, where `Accept` ranks `text/plain` strictly above JSON.
              examples:
                rleFile:
                  value: "#CXRLE Pos=0,1 Gen=1\nx = 3, y = 3, rule = B3/S23\nobo$b2o$bo!\n"
            image/png:
              schema: { $ref: "#/components/schemas/Picture" }
            image/svg+xml:
              schema: { $ref: "#/components/schemas/Picture" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "408": { $ref: "#/components/responses/UploadTimeout" }
        "413": { $ref: "#/components/responses/BodyLimit" }
        "415": { $ref: "#/components/responses/UnknownEncoding" }
        "422": { $ref: "#/components/responses/LifeRefused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: lifeLink
      tags: [Life]
      summary: The same as a link, with the input in the query
      parameters: *lifeOptions
      responses:
        "200":
          description: What the POST gives.
          headers: &cacheable
            ETag: { $ref: "#/components/headers/ETag" }
            Cache-Control: { $ref: "#/components/headers/Cache-Control" }
            Server-Timing: { $ref: "#/components/headers/Server-Timing" }
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content: *lifeResults
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "422": { $ref: "#/components/responses/LifeRefused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /life/frames:
    parameters:
      - $ref: "#/components/parameters/pattern"
      - $ref: "#/components/parameters/board"
      - $ref: "#/components/parameters/cells"
      - $ref: "#/components/parameters/parts"
      - $ref: "#/components/parameters/lastEventId"
    post:
      operationId: lifeFrames
      tags: [Life]
      summary: Stream a run, frame by frame
      description: |
        Sends one `/life` reply a line, for generations `from`, `from` + `every`… and the last one.
        The last line is `{"done": true}` or `{"error": <problem>}`; a stream without one was cut
        short. A slow reader holds back only its own stream, and closing it ends the work.
      parameters: &framesOptions
        - $ref: "#/components/parameters/frameGenerations"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/every"
        - $ref: "#/components/parameters/delay"
        - $ref: "#/components/parameters/loop"
        - $ref: "#/components/parameters/rule"
        - $ref: "#/components/parameters/ruleFile"
        - $ref: "#/components/parameters/fileRule"
        - $ref: "#/components/parameters/center"
        - $ref: "#/components/parameters/lifeTopology"
        - $ref: "#/components/parameters/size"
        - $ref: "#/components/parameters/origin"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/framesOutput"
        - $ref: "#/components/parameters/window"
        - $ref: "#/components/parameters/comments"
        - $ref: "#/components/parameters/scale"
        - $ref: "#/components/parameters/pixels"
        - $ref: "#/components/parameters/margin"
        - $ref: "#/components/parameters/gridlines"
        - $ref: "#/components/parameters/colors"
        - $ref: "#/components/parameters/requestId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/FramesRequest"
                - $ref: "#/components/schemas/Board"
            examples:
              blinker:
                summary: A blinker, turning once
                value: { cells: [[0, 1], [1, 1], [2, 1]], generations: 1 }
          text/plain:
            schema: { $ref: "#/components/schemas/TextFile" }
          application/octet-stream:
            schema: { $ref: "#/components/schemas/BinaryFile" }
          multipart/form-data:
            schema: { $ref: "#/components/schemas/Form" }
      responses:
        "200":
          description: Lines of JSON, or with `output=gif` one looping animation.
          headers: *computed
          content: &framesResults
            application/x-ndjson:
              schema: { $ref: "#/components/schemas/FrameLine" }
              examples:
                blinker:
                  value: |
                    {"cells":[[0,1],[1,1],[2,1]],"generation":0,"population":3,"bounds":{"x":0,"y":1,"width":3,"height":1},"rule":"B3/S23","topology":"infinite"}
                    {"cells":[[1,0],[1,1],[1,2]],"generation":1,"population":3,"bounds":{"x":1,"y":0,"width":1,"height":3},"rule":"B3/S23","topology":"infinite"}
                    {"done":true}
            text/event-stream:
              schema:
                type: string
                description: |
                  Where `Accept` names it: each line as the `data` of an event, whose `id` is the
                  line's number from 0. An error that would recur has the id `end`, and any other none.
            image/gif:
              schema: { $ref: "#/components/schemas/Picture" }
        "204": { $ref: "#/components/responses/StreamEnded" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "408": { $ref: "#/components/responses/UploadTimeout" }
        "413": { $ref: "#/components/responses/BodyLimit" }
        "415": { $ref: "#/components/responses/UnknownEncoding" }
        "422": { $ref: "#/components/responses/LifeRefused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: lifeFramesLink
      tags: [Life]
      summary: The same as a link, with the input in the query
      parameters: *framesOptions
      responses:
        "200":
          description: What the POST gives.
          headers: *cacheable
          content: *framesResults
        "204": { $ref: "#/components/responses/StreamEnded" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "422": { $ref: "#/components/responses/LifeRefused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /life/analyze:
    parameters:
      - $ref: "#/components/parameters/pattern"
      - $ref: "#/components/parameters/board"
      - $ref: "#/components/parameters/cells"
      - $ref: "#/components/parameters/parts"
    post:
      operationId: lifeAnalyze
      tags: [Life]
      summary: Find what a pattern becomes
      description: Claims only what it has shown within `generations`, and otherwise says `unsettled`.
      parameters: &analysisOptions
        - $ref: "#/components/parameters/analysisGenerations"
        - $ref: "#/components/parameters/analysisInclude"
        - $ref: "#/components/parameters/rule"
        - $ref: "#/components/parameters/ruleFile"
        - $ref: "#/components/parameters/fileRule"
        - $ref: "#/components/parameters/center"
        - $ref: "#/components/parameters/lifeTopology"
        - $ref: "#/components/parameters/size"
        - $ref: "#/components/parameters/origin"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/requestId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/AnalysisRequest"
                - $ref: "#/components/schemas/Board"
            examples:
              glider:
                summary: A spaceship
                value: { pattern: "bo$2bo$3o!" }
              thunderbird:
                summary: A pattern that takes a while to settle
                value: { pattern: "3o2$bo$bo$bo!" }
          text/plain:
            schema: { $ref: "#/components/schemas/TextFile" }
          application/octet-stream:
            schema: { $ref: "#/components/schemas/BinaryFile" }
          multipart/form-data:
            schema: { $ref: "#/components/schemas/Form" }
      responses:
        "200":
          description: What was shown.
          headers: *computed
          content: &analysisResults
            application/json:
              schema: { $ref: "#/components/schemas/Analysis" }
              examples:
                glider:
                  value:
                    kind: spaceship
                    lifespan: 0
                    population: 5
                    period: 4
                    displacement: { x: 1, y: 1 }
                    apgcode: xq4_153
                    name: glider
                    speed: c/4 diagonal
                    stats:
                      min_population: 5
                      max_population: 5
                      width: 3
                      height: 3
                      heat: 4
                      mod: 2
                      volatility: null
                      strict_volatility: null
                      rotor: null
                      stator: null
                      symmetry: C1
                    rules: { min: B3aijn/S2ae3jnr, max: B2ikn34-r5-n678/S0234-k5678 }
                    growth: null
                    census: [{ apgcode: xq4_153, name: glider, count: 1, cells: 5 }]
                    rule: B3/S23
                    topology: infinite
                thunderbird:
                  value:
                    kind: oscillator
                    lifespan: 243
                    population: 46
                    period: 2
                    displacement: { x: 0, y: 0 }
                    apgcode: xp2_y47y1ggg0gggy17zwok8y02552y52552y08kozzzz696yp696
                    name: null
                    speed: null
                    stats:
                      min_population: 46
                      max_population: 46
                      width: 35
                      height: 29
                      heat: 16
                      mod: 2
                      volatility: 0.296296
                      strict_volatility: 0.296296
                      rotor: 16
                      stator: 38
                      symmetry: D2
                    rules: { min: B3i/S2-an3n, max: B2k345-cy678/S01c2345678 }
                    growth: null
                    census:
                      - { apgcode: xp2_7, name: blinker, count: 4, cells: 12 }
                      - { apgcode: xs6_696, name: beehive, count: 4, cells: 24 }
                      - { apgcode: xs5_253, name: boat, count: 2, cells: 10 }
                    rule: B3/S23
                    topology: infinite
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "408": { $ref: "#/components/responses/UploadTimeout" }
        "413": { $ref: "#/components/responses/BodyLimit" }
        "415": { $ref: "#/components/responses/UnknownEncoding" }
        "422": { $ref: "#/components/responses/LifeRefused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: lifeAnalyzeLink
      tags: [Life]
      summary: The same as a link, with the input in the query
      parameters: *analysisOptions
      responses:
        "200":
          description: What the POST gives.
          headers: *cacheable
          content: *analysisResults
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "422": { $ref: "#/components/responses/LifeRefused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /life/soups:
    post:
      operationId: lifeSoups
      tags: [Life]
      summary: Search random soups
      description: |
        The sum of what `/life/analyze` finds in each of Catagolue's soups of a seed. A soup that
        is seen to pass 10,000 cells is given up. Replies for separate ranges add up.
      parameters: &soupsOptions
        - { name: seed, in: query, schema: { $ref: "#/components/schemas/Seed" }, example: grove }
        - { name: symmetry, in: query, schema: { $ref: "#/components/schemas/SoupSymmetry" }, example: D8_1 }
        - { name: first, in: query, schema: { $ref: "#/components/schemas/FirstSoup" }, example: 1000 }
        - { name: count, in: query, schema: { $ref: "#/components/schemas/SoupCount" }, example: 20 }
        - $ref: "#/components/parameters/analysisGenerations"
        - $ref: "#/components/parameters/rule"
        - $ref: "#/components/parameters/requestId"
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SoupsRequest" }
            examples:
              one:
                summary: A single soup
                value: { seed: grove, first: 2, count: 1 }
      responses:
        "200":
          description: What the soups left.
          headers: *computed
          content: &soupsResults
            application/json:
              schema: { $ref: "#/components/schemas/SoupsReply" }
              examples:
                one:
                  value:
                    soups: 1
                    symmetry: C1
                    census:
                      - { apgcode: xp2_7, name: blinker, count: 5, first: 2 }
                      - { apgcode: xs4_33, name: block, count: 2, first: 2 }
                    longest: [{ soup: 2, lifespan: 346, population: 23 }]
                    unsettled: []
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "408": { $ref: "#/components/responses/UploadTimeout" }
        "413": { $ref: "#/components/responses/BodyLimit" }
        "415": { $ref: "#/components/responses/UnknownEncoding" }
        "422": { $ref: "#/components/responses/LifeRefused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: lifeSoupsLink
      tags: [Life]
      summary: The same as a link
      parameters: *soupsOptions
      responses:
        "200":
          description: What the POST gives.
          headers: *cacheable
          content: *soupsResults
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "422": { $ref: "#/components/responses/LifeRefused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /oranges:
    parameters:
      - $ref: "#/components/parameters/grid"
    post:
      operationId: oranges
      tags: [Oranges]
      summary: Spread the rot
      description: |
        Each minute, every fresh orange beside a rotten one rots. With costs, long diagonals or late
        sources, a cell rots at the least time of any way to it, which may have a fraction.
      parameters: &orangesOptions
        - $ref: "#/components/parameters/legend"
        - $ref: "#/components/parameters/costs"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/cellSize"
        - $ref: "#/components/parameters/lowerLeft"
        - $ref: "#/components/parameters/degrees"
        - $ref: "#/components/parameters/unit"
        - $ref: "#/components/parameters/coordinates"
        - $ref: "#/components/parameters/sources"
        - $ref: "#/components/parameters/moves"
        - $ref: "#/components/parameters/neighbors"
        - $ref: "#/components/parameters/hex"
        - $ref: "#/components/parameters/diagonal"
        - $ref: "#/components/parameters/corners"
        - $ref: "#/components/parameters/step"
        - $ref: "#/components/parameters/orangesTopology"
        - $ref: "#/components/parameters/radius"
        - $ref: "#/components/parameters/snap"
        - $ref: "#/components/parameters/until"
        - $ref: "#/components/parameters/include"
        - $ref: "#/components/parameters/targets"
        - $ref: "#/components/parameters/paths"
        - $ref: "#/components/parameters/orangesOutput"
        - $ref: "#/components/parameters/layer"
        - $ref: "#/components/parameters/scale"
        - $ref: "#/components/parameters/pixels"
        - $ref: "#/components/parameters/gridlines"
        - $ref: "#/components/parameters/delay"
        - $ref: "#/components/parameters/requestId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/OrangesRequest"
                - $ref: "#/components/schemas/Grid"
            examples:
              minutes:
                summary: How long until none is fresh
                value: { grid: [[2, 1, 1], [1, 1, 0], [0, 1, 1]] }
              everything:
                summary: Why the answer is −1, and a shortest path
                value:
                  grid: [[2, 1, 0, 1], [0, 1, 0, 1]]
                  include: [grid, times, nearest, timeline, regions]
                  targets: [{ row: 1, col: 1 }, { row: 0, col: 3 }]
              until:
                summary: The first minute, from a chosen source, with diagonal steps
                value:
                  grid: [[1, 1, 1], [1, 1, 1]]
                  sources: [{ row: 0, col: 0 }]
                  neighbors: 8
                  until: 1
                  include: [grid]
              legend:
                summary: A game's map, with costs and a target
                value:
                  grid: ["@~>"]
                  legend: { "@": rotten, "~": 5, ">": target }
              ragged:
                summary: Rows of different lengths
                value: { grid: [[2, 1], [1]] }
          text/plain:
            schema: { $ref: "#/components/schemas/TextFile" }
            examples:
              csv:
                summary: A CSV file as it is
                value: "2,1,1\n1,1,0\n0,1,1\n"
              headerOrRow:
                summary: A first line that may be a header or a row
                value: "0,1,2\n2,1,1\n1,1,0\n"
          application/octet-stream:
            schema: { $ref: "#/components/schemas/BinaryFile" }
          multipart/form-data:
            schema: { $ref: "#/components/schemas/Form" }
      responses:
        "200":
          description: The spread, as JSON, as a picture, as a table of one `layer`, or its paths as GeoJSON.
          headers: *computed
          content: &orangesResults
            application/json:
              schema:
                anyOf:
                  - $ref: "#/components/schemas/OrangesReply"
                  - $ref: "#/components/schemas/OrangesMapReply"
              examples:
                minutes:
                  value: { minutes: 4, elapsed: 4, rotted: 6, fresh: 0 }
                legend:
                  value:
                    minutes: 6
                    elapsed: 6
                    rotted: 2
                    fresh: 0
                    arrivals: [6]
                    paths: [[{ row: 0, col: 0 }, { row: 0, col: 1 }, { row: 0, col: 2 }]]
                everything:
                  value:
                    minutes: -1
                    elapsed: 2
                    rotted: 2
                    fresh: 2
                    grid: [[2, 2, 0, 1], [0, 2, 0, 1]]
                    times: [[0, 1, null, -1], [null, 2, null, -1]]
                    nearest: [[0, 0, null, -1], [null, 0, null, -1]]
                    sources: [{ row: 0, col: 0 }]
                    timeline: [1, 1]
                    regions:
                      - size: 2
                        first: { row: 0, col: 3 }
                        bounds: { row: 0, col: 3, rows: 2, cols: 1 }
                    arrivals: [2, null]
                    paths: [[{ row: 0, col: 0 }, { row: 0, col: 1 }, { row: 1, col: 1 }], null]
                until:
                  value:
                    minutes: -1
                    elapsed: 1
                    rotted: 3
                    fresh: 2
                    finished: false
                    grid: [[2, 2, 1], [2, 2, 1]]
                csv:
                  value: { minutes: 4, elapsed: 4, rotted: 6, fresh: 0 }
            text/csv:
              schema: { description: "The `layer`, for `output=csv`.", type: string }
            text/plain:
              schema: { description: "The `layer` as an ESRI raster, for `output=asc`.", type: string }
            image/tiff:
              schema: { description: "The `layer`, for `output=geotiff`.", type: string, format: binary }
            application/geo+json:
              schema: { $ref: "#/components/schemas/GeoPaths" }
            image/png:
              schema: { $ref: "#/components/schemas/Picture" }
            image/gif:
              schema: { $ref: "#/components/schemas/Picture" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "408": { $ref: "#/components/responses/UploadTimeout" }
        "413": { $ref: "#/components/responses/BodyLimit" }
        "415": { $ref: "#/components/responses/UnknownEncoding" }
        "422": { $ref: "#/components/responses/OrangesRefused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: orangesLink
      tags: [Oranges]
      summary: The same as a link, with the input in the query
      parameters: *orangesOptions
      responses:
        "200":
          description: What the POST gives.
          headers: *cacheable
          content: *orangesResults
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "422": { $ref: "#/components/responses/OrangesRefused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /oranges/routes:
    parameters:
      - $ref: "#/components/parameters/grid"
    post:
      operationId: routes
      tags: [Oranges]
      summary: Find the quickest ways between cells
      description: |
        Takes the grid and the moves as `/oranges` does; a rotten cell is just an open one. Give
        either `pairs`, or `sources` and `targets` for a matrix. Each route is exactly optimal, and
        its minutes are the arrival that `/oranges` gives from that one source.
      parameters: &routesOptions
        - $ref: "#/components/parameters/legend"
        - $ref: "#/components/parameters/costs"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/cellSize"
        - $ref: "#/components/parameters/lowerLeft"
        - $ref: "#/components/parameters/degrees"
        - $ref: "#/components/parameters/unit"
        - $ref: "#/components/parameters/coordinates"
        - $ref: "#/components/parameters/pairs"
        - $ref: "#/components/parameters/matrixSources"
        - $ref: "#/components/parameters/matrixTargets"
        - $ref: "#/components/parameters/paths"
        - $ref: "#/components/parameters/routesOutput"
        - $ref: "#/components/parameters/moves"
        - $ref: "#/components/parameters/neighbors"
        - $ref: "#/components/parameters/hex"
        - $ref: "#/components/parameters/diagonal"
        - $ref: "#/components/parameters/corners"
        - $ref: "#/components/parameters/step"
        - $ref: "#/components/parameters/orangesTopology"
        - $ref: "#/components/parameters/radius"
        - $ref: "#/components/parameters/snap"
        - $ref: "#/components/parameters/requestId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/RoutesRequest"
                - $ref: "#/components/schemas/Grid"
            examples:
              pairs:
                summary: A route, and one that has no way
                value:
                  grid: [[1, 1, 0, 1], [0, 1, 0, 1]]
                  pairs: [{ from: [0, 0], to: [1, 1] }, { from: [0, 0], to: [0, 3] }]
              matrix:
                summary: From each source to each target
                value:
                  grid: [[1, 1, 1, 0, 1]]
                  sources: [[0, 0], [0, 2]]
                  targets: [[0, 1], [0, 2], [0, 4]]
          text/plain:
            schema: { $ref: "#/components/schemas/TextFile" }
          application/octet-stream:
            schema: { $ref: "#/components/schemas/BinaryFile" }
          multipart/form-data:
            schema: { $ref: "#/components/schemas/Form" }
      responses:
        "200":
          description: The routes, or the matrix.
          headers: *computed
          content: &routesResults
            application/json:
              schema:
                anyOf:
                  - $ref: "#/components/schemas/RoutesReply"
                  - $ref: "#/components/schemas/RoutesMapReply"
              examples:
                pairs:
                  value:
                    routes:
                      - from: { row: 0, col: 0 }
                        to: { row: 1, col: 1 }
                        minutes: 2
                        path: [{ row: 0, col: 0 }, { row: 0, col: 1 }, { row: 1, col: 1 }]
                      - from: { row: 0, col: 0 }
                        to: { row: 0, col: 3 }
                        minutes: null
                        path: null
                        why: cut-off
                matrix:
                  value: { matrix: [[1, 2, null], [1, 0, null]] }
            application/geo+json:
              schema: { $ref: "#/components/schemas/GeoPaths" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "408": { $ref: "#/components/responses/UploadTimeout" }
        "413": { $ref: "#/components/responses/BodyLimit" }
        "415": { $ref: "#/components/responses/UnknownEncoding" }
        "422": { $ref: "#/components/responses/OrangesRefused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: routesLink
      tags: [Oranges]
      summary: The same as a link, with the input in the query
      parameters: *routesOptions
      responses:
        "200":
          description: What the POST gives.
          headers: *cacheable
          content: *routesResults
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "422": { $ref: "#/components/responses/OrangesRefused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /:
    get:
      operationId: playground
      tags: [Service]
      summary: The playground
      security: []
      responses:
        "200":
          description: A page that tries out every route.
          headers:
            Content-Security-Policy: { $ref: "#/components/headers/Content-Security-Policy" }
            ETag: { $ref: "#/components/headers/ETag" }
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            text/html:
              schema: { type: string }
        "304": { $ref: "#/components/responses/NotModified" }
        "404": { $ref: "#/components/responses/NotFound" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }
    options:
      operationId: preflight
      tags: [Service]
      summary: A CORS preflight, on any path
      security: []
      responses:
        "204":
          description: What a page may send, if `--cors-origin` allows its origin.
          headers:
            Allow: { required: true, schema: { type: string } }
            Access-Control-Allow-Origin: { schema: { type: string }, example: "*" }
            Access-Control-Allow-Methods: { schema: { type: string } }
            Access-Control-Allow-Headers: { schema: { type: string } }
            Access-Control-Max-Age: { schema: { type: integer } }
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }

  /grove.js:
    get:
      operationId: script
      tags: [Service]
      summary: The elements and the client, for any page
      description: |
        One ES module. It defines `<grove-life>` and `<grove-spread>`, exports the client `Grove`, and
        finds the service from its own URL.
      security: []
      responses:
        "200":
          description: The module.
          headers: &revalidated
            ETag: { $ref: "#/components/headers/ETag" }
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            text/javascript:
              schema: { type: string }
        "304": { $ref: "#/components/responses/NotModified" }

  /grove.d.ts:
    get:
      operationId: scriptTypes
      tags: [Service]
      summary: The types of grove.js, for TypeScript
      security: []
      responses:
        "200":
          description: Its declarations, which import those that `openapi-typescript` makes from this file.
          headers: *revalidated
          content:
            text/plain:
              schema: { type: string }
        "304": { $ref: "#/components/responses/NotModified" }

  /openapi.yaml:
    get:
      operationId: openapi
      tags: [Service]
      summary: This file
      security: []
      responses:
        "200":
          description: The OpenAPI description.
          headers: *revalidated
          content:
            application/yaml:
              schema: { type: string }
        "304": { $ref: "#/components/responses/NotModified" }

  /life/patterns:
    get:
      operationId: lifePatterns
      tags: [Life]
      summary: List the well-known patterns
      description: Each name works as a `pattern`. The list changes only with Grove's version.
      security: []
      responses:
        "200":
          description: By kind, then by period, then by population.
          headers: &identified
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PatternList" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /healthz:
    get:
      operationId: health
      tags: [Service]
      summary: Whether the service takes requests
      description: Never waits behind other work.
      security: []
      responses:
        "200":
          description: It does.
          headers: *identified
          content:
            application/json:
              schema:
                type: object
                required: [status, version]
                additionalProperties: false
                properties:
                  status: { type: string, const: ok }
                  version: { type: string }
              example: { status: ok, version: 1.2.0 }
        "503": { $ref: "#/components/responses/Unavailable" }

  /metrics:
    get:
      operationId: metrics
      tags: [Service]
      summary: Metrics for Prometheus
      security: []
      responses:
        "200":
          description: The text exposition format.
          headers: *identified
          content:
            text/plain:
              schema: { type: string }

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: |
        With `GROVE_TOKEN` or `GROVE_TOKEN_FILE` set, a route that computes needs it for every method but
        `OPTIONS`. With `--guest-timeout` too, a call without it is a guest's, and has lower limits.

  headers:
    Server-Timing:
      description: Milliseconds spent in each phase; for a stream, before its first byte.
      required: true
      schema:
        type: string
        pattern: '^queue;dur=[0-9.]+, ?parse;dur=[0-9.]+, ?compute;dur=[0-9.]+, ?encode;dur=[0-9.]+$'
      example: queue;dur=0.000, parse;dur=0.012, compute;dur=0.003, encode;dur=0.004
    X-Request-Id:
      description: The request's own id, or a new one. The log carries it too.
      required: true
      schema: { $ref: "#/components/schemas/RequestId" }
    ETag:
      description: |
        Send it back in `If-None-Match` to get a 304, which costs no computing. It changes with the
        build and the loaded rule tables. A stream that may yet fail has none.
      schema: { type: string, pattern: '^W/"[0-9a-f]+"$' }
    Cache-Control:
      description: A day, and `private` if the call had a token. A built-in file is `no-cache`. Events, and a stream that may yet fail, are `no-store`.
      required: true
      schema: { type: string, enum: ["public, max-age=86400", "private, max-age=86400", no-cache, no-store] }
    Content-Security-Policy:
      description: Allows only what the service itself serves.
      required: true
      schema: { type: string }

  parameters:
    pattern:
      name: pattern
      in: query
      description: Instead of a body, a well-known pattern's name, an apgcode or a pattern file.
      schema: { type: string }
      example: glider
    board:
      name: board
      in: query
      description: Instead of a body, rows of 0 and 1, as JSON or as text.
      schema: { type: string }
      example: "[[1,1],[1,1]]"
    grid:
      name: grid
      in: query
      description: Instead of a body, rows of 0, 1 and 2, as JSON or as text.
      schema: { type: string }
      example: "[[2,1],[1,1]]"
    lastEventId:
      name: Last-Event-ID
      in: header
      description: For events, the id of the last one received. An `EventSource` sends it by itself.
      schema: { type: string, pattern: "^([0-9]+|end)$" }
    generations:
      name: generations
      in: query
      schema: { $ref: "#/components/schemas/Generations" }
      example: 4
    frameGenerations:
      name: generations
      in: query
      schema: { $ref: "#/components/schemas/FrameGenerations" }
      example: 8
    analysisGenerations:
      name: generations
      in: query
      schema: { $ref: "#/components/schemas/AnalysisGenerations" }
      example: 1000
    every:
      name: every
      in: query
      schema: { $ref: "#/components/schemas/Every" }
      example: 4
    rule:
      name: rule
      in: query
      schema: { $ref: "#/components/schemas/Rule" }
      example: B36/S23
    ruleFile:
      name: rule_file
      in: query
      schema: { $ref: "#/components/schemas/RuleFile" }
      example: |
        @RULE Gnarl
        @TABLE
        n_states:2
        neighborhood:Moore
        symmetries:permute
        var a={0,1}
        var b={0,1}
        var c={0,1}
        var d={0,1}
        var e={0,1}
        var f={0,1}
        var g={0,1}
        var h={0,1}
        a,1,0,0,0,0,0,0,0,1
        1,a,b,c,d,e,f,g,h,0
    fileRule:
      name: file_rule
      in: query
      schema: { $ref: "#/components/schemas/FileRule" }
      example: prefer
    center:
      name: center
      in: query
      schema: { $ref: "#/components/schemas/Center" }
      example: false
    lifeInclude:
      name: include
      in: query
      description: More members for the reply, which must be JSON.
      explode: false
      schema: { type: array, items: { type: string, enum: [setup] } }
      example: [setup]
    lifeTopology:
      name: topology
      in: query
      schema: { $ref: "#/components/schemas/LifeTopology" }
      example: infinite
    cells:
      name: cells
      in: query
      description: The live cells, as JSON.
      schema: { type: string }
      example: "[[0,0],[1,0],[2,0]]"
    parts:
      name: parts
      in: query
      description: The parts, as JSON.
      schema: { type: string }
      example: '[{"pattern":"glider"},{"pattern":"block","x":9,"y":9}]'
    size:
      name: size
      in: query
      description: A finite grid for any input but `board`, as `width,height`.
      schema: { type: string }
      example: "8,8"
    pixels:
      name: pixels
      in: query
      schema: { $ref: "#/components/schemas/Pixels" }
      example: 200
    margin:
      name: margin
      in: query
      schema: { $ref: "#/components/schemas/Margin" }
      example: 1
    gridlines:
      name: gridlines
      in: query
      schema: { $ref: "#/components/schemas/Gridlines" }
      example: true
    delay:
      name: delay
      in: query
      schema: { $ref: "#/components/schemas/Delay" }
      example: 100
    loop:
      name: loop
      in: query
      schema: { $ref: "#/components/schemas/Loop" }
      example: true
    colors:
      name: colors
      in: query
      description: Hex colours from state 0 up, comma-separated.
      schema: { type: string }
      example: "ffffff,000000"
    from:
      name: from
      in: query
      schema: { $ref: "#/components/schemas/From" }
      example: 2
    comments:
      name: comments
      in: query
      schema: { $ref: "#/components/schemas/Comments" }
      example: true
    origin:
      name: origin
      in: query
      description: The top-left cell of the board or of `size`, as `x,y`.
      schema: { type: string }
      example: "-1,-1"
    lifeOutput:
      name: output
      in: query
      schema: { $ref: "#/components/schemas/LifeOutput" }
      example: png
    framesOutput:
      name: output
      in: query
      schema: { $ref: "#/components/schemas/FramesOutput" }
      example: gif
    window:
      name: window
      in: query
      description: Output only this rectangle, given as `x,y,width,height`.
      schema: { type: string }
      example: "0,0,2,2"
    scale:
      name: scale
      in: query
      schema: { $ref: "#/components/schemas/Scale" }
      example: 8
    legend:
      name: legend
      in: query
      description: What the grid's values mean, as comma-separated `key:value`. See the schema `Legend`.
      schema: { type: string }
      example: "0:empty,2:rotten,other:fresh"
    costs:
      name: costs
      in: query
      schema: { $ref: "#/components/schemas/Costs" }
      example: false
    skip:
      name: skip
      in: query
      schema: { $ref: "#/components/schemas/Skip" }
      example: 0
    sources:
      name: sources
      in: query
      description: More cells to make rotten, as comma-separated `row:col` or `row:col:minute`.
      schema: { type: string }
      example: "0:1,2:2"
    moves:
      name: moves
      in: query
      schema: { $ref: "#/components/schemas/MovesPreset" }
      example: octile
    hex:
      name: hex
      in: query
      schema: { $ref: "#/components/schemas/HexLayout" }
      example: odd-q
    radius:
      name: radius
      in: query
      schema: { $ref: "#/components/schemas/Radius" }
      example: 0.5
    snap:
      name: snap
      in: query
      schema: { $ref: "#/components/schemas/Snap" }
      example: 2
    neighbors:
      name: neighbors
      in: query
      schema: { $ref: "#/components/schemas/Neighbors" }
      example: 8
    cellSize:
      name: cell_size
      in: query
      description: A width, or `width,height`. See the request's member.
      schema: { type: string }
      example: "30,20"
    lowerLeft:
      name: lower_left
      in: query
      description: "`x,y`. See the request's member."
      schema: { type: string }
      example: "0,-0.5"
    degrees:
      name: degrees
      in: query
      schema: { $ref: "#/components/schemas/Degrees" }
      example: false
    unit:
      name: unit
      in: query
      schema: { $ref: "#/components/schemas/Unit" }
      example: map
    coordinates:
      name: coordinates
      in: query
      description: With `map`, a place in the query is `x:y`, and a list of places may be GeoJSON.
      schema: { $ref: "#/components/schemas/Coordinates" }
      example: map
    layer:
      name: layer
      in: query
      schema: { $ref: "#/components/schemas/Layer" }
      example: nearest
    diagonal:
      name: diagonal
      in: query
      schema: { $ref: "#/components/schemas/Diagonal" }
      example: sqrt2
    corners:
      name: corners
      in: query
      schema: { $ref: "#/components/schemas/Corners" }
      example: 0
    step:
      name: step
      in: query
      schema: { $ref: "#/components/schemas/StepModel" }
      example: mean
    orangesTopology:
      name: topology
      in: query
      schema: { $ref: "#/components/schemas/OrangesTopology" }
      example: torus
    until:
      name: until
      in: query
      schema: { $ref: "#/components/schemas/Until" }
      example: 2
    analysisInclude:
      name: include
      in: query
      description: More members for the reply.
      explode: false
      schema: { type: array, items: { type: string, enum: [objects] } }
      example: [objects]
    include:
      name: include
      in: query
      description: More members for the reply, comma-separated.
      explode: false
      schema: { type: array, items: { $ref: "#/components/schemas/IncludedMember" } }
      example: [times, regions]
    targets:
      name: targets
      in: query
      description: Cells to give a shortest path to, as comma-separated `row:col`.
      schema: { type: string }
      example: "2:2"
    paths:
      name: paths
      in: query
      schema: { $ref: "#/components/schemas/WithPaths" }
      example: false
    pairs:
      name: pairs
      in: query
      description: The start and the end of each route, as comma-separated `row:col:row:col`.
      schema: { type: string }
      example: "0:0:2:2"
    matrixSources:
      name: sources
      in: query
      description: Where the rows of a matrix start, as comma-separated `row:col`.
      schema: { type: string }
      example: "0:0"
    matrixTargets:
      name: targets
      in: query
      description: Where the columns of a matrix end, as comma-separated `row:col`.
      schema: { type: string }
      example: "2:2"
    routesOutput:
      name: output
      in: query
      schema: { $ref: "#/components/schemas/RoutesOutput" }
      example: json
    orangesOutput:
      name: output
      in: query
      schema: { $ref: "#/components/schemas/OrangesOutput" }
      example: png
    requestId:
      name: X-Request-Id
      in: header
      description: An id to find this request by in the log. One that does not fit is replaced.
      schema: { $ref: "#/components/schemas/RequestId" }

  responses:
    NotModified:
      description: "`If-None-Match` holds this reply's `ETag`."
      headers:
        ETag: { $ref: "#/components/headers/ETag" }
        Cache-Control: { $ref: "#/components/headers/Cache-Control" }
        X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
    StreamEnded:
      description: "`Last-Event-ID` names the last event, so an `EventSource` stops."
      headers: *identified
    Malformed:
      description: The body, or a file in it, cannot be read.
      headers: *identified
      content:
        application/problem+json:
          schema:
            allOf:
              - $ref: "#/components/schemas/Problem"
              - type: object
                properties: { status: { type: integer, const: 400 }, code: { type: string, const: malformed } }
          examples:
            brokenFile:
              value:
                type: openapi.yaml#malformed
                title: The request cannot be read
                status: 400
                detail: >-
                  Line 2, column 6: '?' does not belong here. RLE has b for a dead cell, o for a
                  live one, $ after each row and ! at the end.
                code: malformed
                cause: malformed
                line: 2
                column: 6
    Unauthorized:
      description: The service wants a bearer token, and this one is missing or wrong (`error="invalid_token"`).
      headers:
        WWW-Authenticate: { required: true, schema: { type: string, pattern: ^Bearer } }
        X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
      content:
        application/problem+json:
          schema:
            allOf:
              - $ref: "#/components/schemas/Problem"
              - type: object
                properties: { status: { type: integer, const: 401 }, code: { type: string, const: unauthorized } }
          examples:
            noToken:
              value:
                type: openapi.yaml#unauthorized
                title: A valid token is needed
                status: 401
                detail: >-
                  The token is missing. Send it in the header 'Authorization: Bearer <token>'.
                code: unauthorized
                cause: token-needed
    NotFound:
      description: There is no such path.
      headers: *identified
      content:
        application/problem+json:
          schema:
            allOf:
              - $ref: "#/components/schemas/Problem"
              - type: object
                properties: { status: { type: integer, const: 404 }, code: { type: string, const: not-found } }
          examples:
            noRoute:
              value:
                type: openapi.yaml#not-found
                title: There is no such route
                status: 404
                detail: Nothing is at '/nothing'. /openapi.yaml lists the routes.
                code: not-found
                cause: no-such-route
    MethodNotAllowed:
      description: The path does not take this method.
      headers:
        Allow: { required: true, schema: { type: string }, example: "GET, HEAD, POST, OPTIONS" }
        X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
      content:
        application/problem+json:
          schema:
            allOf:
              - $ref: "#/components/schemas/Problem"
              - type: object
                properties: { status: { type: integer, const: 405 }, code: { type: string, const: method-not-allowed } }
          examples:
            wrongMethod:
              value:
                type: openapi.yaml#method-not-allowed
                title: The route takes another method
                status: 405
                detail: "'/life' does not take 'PUT'. Use POST or GET."
                code: method-not-allowed
                cause: method-not-allowed
    UploadTimeout:
      description: The body came too slowly.
      headers: *identified
      content:
        application/problem+json:
          schema:
            allOf:
              - $ref: "#/components/schemas/Problem"
              - type: object
                properties: { status: { type: integer, const: 408 }, code: { type: string, const: upload-timeout } }
          examples:
            stalled:
              value:
                type: openapi.yaml#upload-timeout
                title: The request arrived too slowly
                status: 408
                detail: >-
                  The body stalled or trickled for 10 s. Send it faster, or raise --upload-timeout.
                code: upload-timeout
                cause: upload-timeout
    BodyLimit:
      description: The body, as sent or after gunzip, is over `--max-body`.
      headers: *identified
      content:
        application/problem+json:
          schema:
            allOf:
              - $ref: "#/components/schemas/Problem"
              - type: object
                properties: { status: { type: integer, const: 413 }, code: { type: string, const: body-limit } }
          examples:
            tooLong:
              value:
                type: openapi.yaml#body-limit
                title: The body is too large
                status: 413
                detail: >-
                  The body is larger than 64M, as sent or after gunzip. Send less, or raise
                  --max-body.
                code: body-limit
                cause: body-limit
    UnknownEncoding:
      description: The body's `Content-Encoding` is neither `gzip` nor `identity`.
      headers:
        Accept-Encoding: { required: true, schema: { type: string, const: gzip } }
        X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
      content:
        application/problem+json:
          schema:
            allOf:
              - $ref: "#/components/schemas/Problem"
              - type: object
                properties: { status: { type: integer, const: 415 }, code: { type: string, const: unsupported } }
          examples:
            brotli:
              value:
                type: openapi.yaml#unsupported
                title: The feature is not supported
                status: 415
                detail: The Content-Encoding 'br' is not supported. Send the body plain, or as gzip.
                code: unsupported
                cause: unknown-encoding
    LifeRefused:
      description: The request can be read, but not answered. Sending it again will not help.
      headers: *identified
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Refusal" }
          examples:
            badCell:
              value:
                type: openapi.yaml#invalid
                title: A value or a shape is wrong
                status: 422
                detail: >-
                  `board[1][0]` is '2', but a cell must be 0 (dead) or 1 (alive).
                code: invalid
                cause: invalid
                pointer: /board/1/0
            unknownFamily:
              value:
                type: openapi.yaml#unsupported
                title: The feature is not supported
                status: 422
                detail: >-
                  'JvN29' is a rule of the von Neumann family, which Grove does not run.
                code: unsupported
                cause: unsupported
                pointer: /rule
            tooLarge:
              value:
                type: openapi.yaml#output-limit
                title: The result is too large
                status: 422
                detail: >-
                  The output would be larger than 268435456 bytes. Ask for a part with `window`, or
                  for `output` `macrocell` or `summary`, or raise --max-reply.
                code: output-limit
                cause: pattern-too-large
                generation: 0
                population: 2
                bounds: { x: 0, y: 0, width: 1000000001, height: 1000000001 }
                rule: B3/S23
                topology: infinite
            tooSlow:
              value:
                type: openapi.yaml#time-limit
                title: The work takes too long
                status: 422
                detail: The work was stopped after 30 s. Ask for less, or raise --timeout.
                code: time-limit
                cause: time-limit
    OrangesRefused:
      description: The request can be read, but not answered. Sending it again will not help.
      headers: *identified
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Refusal" }
          examples:
            ragged:
              value:
                type: openapi.yaml#invalid
                title: A value or a shape is wrong
                status: 422
                detail: >-
                  `grid[1]` has 1 cell, but the first row has 2. Make all rows as long.
                code: invalid
                cause: invalid
                pointer: /grid/1
            headerOrRow:
              value:
                type: openapi.yaml#ambiguous
                title: The input can be read in two ways
                status: 422
                detail: >-
                  Line 1: this may be the grid's first row, or pandas' column numbers. If it is a row,
                  set `skip` to 0; if not, set it to 1.
                code: ambiguous
                cause: ambiguous
                line: 1
            noMemory:
              value:
                type: openapi.yaml#memory-limit
                title: The work needs too much memory
                status: 422
                detail: >-
                  The work does not fit in 4G of memory. Ask for less, or raise --max-memory.
                code: memory-limit
                cause: memory-limit
    Unavailable:
      description: The service is full or stopping. The same request may work later.
      headers:
        Retry-After: { description: Seconds to wait., required: true, schema: { type: integer, minimum: 0 } }
        X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
      content:
        application/problem+json:
          schema:
            allOf:
              - $ref: "#/components/schemas/Problem"
              - type: object
                properties: { status: { type: integer, const: 503 }, code: { type: string, enum: [busy, shutting-down] } }
          examples:
            busy:
              value:
                type: openapi.yaml#busy
                title: The service is busy
                status: 503
                detail: >-
                  Other requests hold the memory that this one needs. Try again shortly, or raise
                  --max-memory.
                code: busy
                cause: memory-in-use
            shuttingDown:
              value:
                type: openapi.yaml#shutting-down
                title: The service is shutting down
                status: 503
                detail: This instance is shutting down. Send the request again.
                code: shutting-down
                cause: shutting-down

  schemas:
    # Common to all routes

    WholeNumber:
      description: A whole number in a request. From JavaScript, send one beyond 2^53 as a string.
      type: [integer, string]
      pattern: '^-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?$'
    Integer:
      description: A number up to ±(2^53−1), and a decimal string beyond. `BigInt()` reads both.
      oneOf:
        - { type: integer, minimum: -9007199254740991, maximum: 9007199254740991 }
        - { type: string, pattern: "^-?[1-9][0-9]{15,}$" }
    Count:
      description: A number up to 2^53−1, and a decimal string beyond. `BigInt()` reads both.
      oneOf:
        - { type: integer, minimum: 0, maximum: 9007199254740991 }
        - { type: string, pattern: "^[1-9][0-9]{15,}$" }
    RequestId:
      type: string
      pattern: "^[-A-Za-z0-9_.:/+=@]{1,128}$"
    TextFile:
      description: |
        A file as it is, with the options in the query: a grid as text (CSV, TSV, rows of digits, an
        array literal), a pattern file for Life; for the oranges a maze, a Moving AI map, or an ESRI
        or GRASS ASCII raster.
      type: string
    Form:
      description: |
        One file, and any of the route's options as fields. Grove also takes the file under another
        name, or a field such as `pattern` or `grid` in its place.
      type: object
      required: [file]
      properties:
        file: { $ref: "#/components/schemas/BinaryFile" }
    BinaryFile:
      description: Any other body, gzipped or in UTF-16; for the oranges also a PBM, PGM, PPM or PNG image, or a GeoTIFF.
      type: string
      contentMediaType: application/octet-stream
    Picture:
      description: The picture's bytes.
      type: string
      format: binary
    Scale:
      description: |
        Pixels a cell, from 1 to 1024, for pictures. By default a picture is fitted to about 512
        pixels, and zoomed out if it must be.
      $ref: "#/components/schemas/WholeNumber"

    # Life requests

    Board:
      description: |
        Rows of equal length. A cell is 0 or `false` (dead), or 1 or `true` (alive), or another of the
        rule's states. A row may be a string: `"010"`, or a picture such as `".#."`.
      type: array
      items:
        oneOf:
          - type: array
            items: { type: [integer, boolean, string], minimum: 0, maximum: 255 }
          - type: string
    Skip:
      description: |
        How many lines of a text grid stand above its first row. With it, no other line is taken for a
        title, a header or a size.
      $ref: "#/components/schemas/WholeNumber"
    Generations:
      description: How many generations to advance, from 0 to 10^18.
      $ref: "#/components/schemas/WholeNumber"
      default: 1
    FrameGenerations:
      description: How many generations to run, from 0 to 10^18.
      $ref: "#/components/schemas/WholeNumber"
      default: 100
    AnalysisGenerations:
      description: How many generations to look ahead.
      $ref: "#/components/schemas/WholeNumber"
      default: 100000
    Every:
      description: Generations from one frame to the next.
      $ref: "#/components/schemas/WholeNumber"
      default: 1
    Rule:
      description: |
        Any two-state rule of range 1: B/S (also with `V` or `H`), Hensel, `MAP`, an even Wolfram rule
        or a common name. `History` or `Super` after it adds marks, as in `LifeHistory`; an analysis and
        soups drop them. `/life` and `/life/frames` also take Generations, Larger than Life, `WireWorld`
        and the name of a rule table. A suffix gives a grid as in Golly: `:Pw,h` is bounded, `:Tw,h` a
        torus, `:Kw*,h` a Klein bottle, `:Cw,h` a cross-surface and `:Sw` a sphere. A side may have a
        shift (`:T30+5,20`), or be endless (`:T0,68`). The default is the file's rule, else that of
        `rule_file`, else `B3/S23`. A rule without a suffix keeps the file's grid.
      type: string
      examples: [B3/S23, HighLife, B2-a/S12, "B3/S23:T64,48", 345/2/4, "R5,C0,M1,S34..58,B34..45,NM"]
    RuleFile:
      description: |
        The text of a Golly `.rule` file, of at most 16 MiB, with a `@TABLE` or a `@TREE` and perhaps
        `@COLORS`. It may also follow the `!` of an RLE pattern. It wins over a built-in rule of its name.
      type: string
    FileRule:
      description: |
        What becomes of the rule that a pattern file names. With `replace`, `rule` replaces it. With
        `prefer` it wins, so `rule` and `rule_file` are for a file that names none. With `ignore`, the
        file's rule, grid and table are all left out. `parts` takes only `replace`.
      type: string
      enum: [replace, prefer, ignore]
      default: replace
    Center:
      description: Move the cells to the middle of the grid before the run, or to (0, 0) on the plane. Not for a `board`.
      type: boolean
      default: false
    LifeInclude:
      description: More members for the reply, which must be JSON.
      type: array
      items: { type: string, enum: [setup] }
    LifeTopology:
      description: |
        `bounded` is dead outside the grid. A finite grid takes its size from the rule's suffix, the
        board or `size`. The default is the suffix's; else `bounded` for a board or with `size`, and
        `infinite` for the rest. The last three come only from a suffix.
      type: string
      enum: [bounded, torus, infinite, klein, cross-surface, sphere]
    LifeOutput:
      description: By default the form that came in; `rle` for a name, `parts`, or a format that Grove does not write.
      type: string
      enum: [board, cells, rle, plaintext, macrocell, summary, png, svg]
    FramesOutput:
      description: The form of each frame, by default as for `/life`; or `gif` for one animation.
      type: string
      enum: [board, cells, rle, plaintext, macrocell, summary, gif]
    Origin:
      description: The top-left cell of the board or of `size`, by default (0, 0). Refused with a rule's suffix.
      type: object
      required: [x, y]
      additionalProperties: false
      properties:
        x: { $ref: "#/components/schemas/WholeNumber" }
        y: { $ref: "#/components/schemas/WholeNumber" }
    Window:
      description: |
        Output only this rectangle, which may not overhang a finite grid. The default is the whole
        finite grid, or on the infinite plane the result's `bounds`.
      type: object
      required: [x, y, width, height]
      additionalProperties: false
      properties:
        x: { $ref: "#/components/schemas/WholeNumber" }
        y: { $ref: "#/components/schemas/WholeNumber" }
        width: { $ref: "#/components/schemas/WholeNumber" }
        height: { $ref: "#/components/schemas/WholeNumber" }
    Size:
      description: A finite grid for any input but `board`. It is bounded unless `topology` says `torus`.
      type: object
      required: [width, height]
      additionalProperties: false
      properties:
        width: { $ref: "#/components/schemas/WholeNumber" }
        height: { $ref: "#/components/schemas/WholeNumber" }
    Pixels:
      description: The longer side, up to 8192, that a picture is fitted within, instead of `scale`.
      $ref: "#/components/schemas/WholeNumber"
    Margin:
      description: Dead cells around a picture. By default 0 with `scale`, `window` or a finite grid; else a few.
      $ref: "#/components/schemas/WholeNumber"
    Gridlines:
      description: |
        Lines between a picture's cells, where those are at least 3 pixels wide; a lower `scale` is
        refused. By default Life has none, and a heat map has them from 6 pixels.
      type: boolean
    Colors:
      description: A picture's colours from state 0 up. The other states keep the rule's.
      type: array
      items: { type: string, pattern: "^#?([0-9a-fA-F]{3}){1,2}$" }
    Delay:
      description: Milliseconds a GIF frame, a multiple of 10. By default from 40 to 400, by the number of frames.
      $ref: "#/components/schemas/WholeNumber"
    Loop:
      description: |
        The GIF is exactly one period of an oscillator or a spaceship, which it follows. Of any other
        pattern it is one period of the `window`, from the first generation, at or after `from`, from
        which that repeats for ever. A period is looked for up to 4096, or `generations` if that is
        more. Without a proof of one, the request is refused.
      type: boolean
      default: false
    From:
      description: How many generations pass before the first frame. `generations` counts on from there.
      $ref: "#/components/schemas/WholeNumber"
      default: 0
    Comments:
      description: Keep a file's name, author and remarks in file output.
      type: boolean
      default: false
    Part:
      description: It runs alone, is flipped, is turned, and has its bounds' top-left put at `x`, `y`.
      type: object
      required: [pattern]
      additionalProperties: false
      properties:
        pattern: { description: A pattern file or a name., type: string }
        x: { $ref: "#/components/schemas/WholeNumber", default: 0 }
        y: { $ref: "#/components/schemas/WholeNumber", default: 0 }
        generations: { $ref: "#/components/schemas/WholeNumber", default: 0 }
        flip: { description: "`x` is left to right, `y` top to bottom.", type: string, enum: [none, x, y] }
        rotate: { description: Degrees clockwise., type: integer, enum: [0, 90, 180, 270] }
    PostedReply:
      description: |
        A reply of `/life` is a valid request, and continues the run. `generation` needs `population`
        or `bounds` beside it. A reply that a `window` cut is refused.
      type: object
      properties:
        generation: { $ref: "#/components/schemas/Integer" }
        population: { $ref: "#/components/schemas/Count" }
        states: { type: array, items: { $ref: "#/components/schemas/Count" } }
        background: { $ref: "#/components/schemas/Background" }
        setup: { $ref: "#/components/schemas/Setup" }
        bounds: { $ref: "#/components/schemas/Bounds" }
        extent: { $ref: "#/components/schemas/Bounds" }
    LifeInput:
      description: Exactly one of `board`, `cells`, `pattern` and `parts`.
      oneOf:
        - type: object
          required: [board]
          properties:
            board:
              description: Rows of cells, or one string that holds them as text.
              oneOf: [{ $ref: "#/components/schemas/Board" }, { type: string }]
        - type: object
          required: [cells]
          properties:
            cells:
              description: Live cells, as `[x, y]` pairs. A rule of more than two states also takes `[x, y, state]`.
              type: array
              items:
                type: array
                items: { $ref: "#/components/schemas/WholeNumber" }
                minItems: 2
                maxItems: 3
        - type: object
          required: [pattern]
          properties:
            pattern:
              description: RLE, plaintext, Life 1.05, Life 1.06, macrocell, MCell, an apgcode, a name from `/life/patterns`, or a soup such as `soup:grove7` or `soup-D8_1:grove7`.
              type: string
        - type: object
          required: [parts]
          properties:
            parts:
              description: Patterns under one rule, whose union is the input.
              type: array
              items: { $ref: "#/components/schemas/Part" }
    LifeRequest:
      unevaluatedProperties: false
      allOf:
        - $ref: "#/components/schemas/LifeInput"
        - $ref: "#/components/schemas/PostedReply"
        - type: object
          properties:
            generations: { $ref: "#/components/schemas/Generations" }
            rule: { $ref: "#/components/schemas/Rule" }
            rule_file: { $ref: "#/components/schemas/RuleFile" }
            file_rule: { $ref: "#/components/schemas/FileRule" }
            center: { $ref: "#/components/schemas/Center" }
            topology: { $ref: "#/components/schemas/LifeTopology" }
            size: { $ref: "#/components/schemas/Size" }
            origin: { $ref: "#/components/schemas/Origin" }
            skip: { $ref: "#/components/schemas/Skip" }
            output: { $ref: "#/components/schemas/LifeOutput" }
            include: { $ref: "#/components/schemas/LifeInclude" }
            window: { $ref: "#/components/schemas/Window" }
            comments: { $ref: "#/components/schemas/Comments" }
            scale: { $ref: "#/components/schemas/Scale" }
            pixels: { $ref: "#/components/schemas/Pixels" }
            margin: { $ref: "#/components/schemas/Margin" }
            gridlines: { $ref: "#/components/schemas/Gridlines" }
            colors: { $ref: "#/components/schemas/Colors" }
    FramesRequest:
      unevaluatedProperties: false
      allOf:
        - $ref: "#/components/schemas/LifeInput"
        - $ref: "#/components/schemas/PostedReply"
        - type: object
          properties:
            generations: { $ref: "#/components/schemas/FrameGenerations" }
            from: { $ref: "#/components/schemas/From" }
            every: { $ref: "#/components/schemas/Every" }
            delay: { $ref: "#/components/schemas/Delay" }
            loop: { $ref: "#/components/schemas/Loop" }
            rule: { $ref: "#/components/schemas/Rule" }
            rule_file: { $ref: "#/components/schemas/RuleFile" }
            file_rule: { $ref: "#/components/schemas/FileRule" }
            center: { $ref: "#/components/schemas/Center" }
            topology: { $ref: "#/components/schemas/LifeTopology" }
            size: { $ref: "#/components/schemas/Size" }
            origin: { $ref: "#/components/schemas/Origin" }
            skip: { $ref: "#/components/schemas/Skip" }
            output: { $ref: "#/components/schemas/FramesOutput" }
            window: { $ref: "#/components/schemas/Window" }
            comments: { $ref: "#/components/schemas/Comments" }
            scale: { $ref: "#/components/schemas/Scale" }
            pixels: { $ref: "#/components/schemas/Pixels" }
            margin: { $ref: "#/components/schemas/Margin" }
            gridlines: { $ref: "#/components/schemas/Gridlines" }
            colors: { $ref: "#/components/schemas/Colors" }
    AnalysisRequest:
      unevaluatedProperties: false
      allOf:
        - $ref: "#/components/schemas/LifeInput"
        - $ref: "#/components/schemas/PostedReply"
        - type: object
          properties:
            generations: { $ref: "#/components/schemas/AnalysisGenerations" }
            include:
              description: More members for the reply.
              type: array
              items: { type: string, enum: [objects] }
            rule: { $ref: "#/components/schemas/Rule" }
            rule_file: { $ref: "#/components/schemas/RuleFile" }
            file_rule: { $ref: "#/components/schemas/FileRule" }
            center: { $ref: "#/components/schemas/Center" }
            topology: { $ref: "#/components/schemas/LifeTopology" }
            size: { $ref: "#/components/schemas/Size" }
            origin: { $ref: "#/components/schemas/Origin" }
            skip: { $ref: "#/components/schemas/Skip" }

    Seed:
      description: Required, in the body or the query. Soup n is the SHA-256 of this text followed by n in decimal.
      type: string
    SoupSymmetry:
      description: As Catagolue names it. In a query, a `+` need not be encoded.
      type: string
      enum:
        [C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1, D4_x4, D8_1, D8_4,
         8x32, 4x64, 2x128, 1x256]
      default: C1
    FirstSoup:
      description: The first soup's number, up to 10^18.
      $ref: "#/components/schemas/WholeNumber"
      default: 0
    SoupCount:
      description: How many soups to search, up to 10^18.
      $ref: "#/components/schemas/WholeNumber"
      default: 1000
    SoupsRequest:
      type: object
      additionalProperties: false
      properties:
        seed: { $ref: "#/components/schemas/Seed" }
        symmetry: { $ref: "#/components/schemas/SoupSymmetry" }
        first: { $ref: "#/components/schemas/FirstSoup" }
        count: { $ref: "#/components/schemas/SoupCount" }
        rule: { $ref: "#/components/schemas/Rule" }
        generations: { $ref: "#/components/schemas/AnalysisGenerations" }

    # Life replies

    Point:
      type: object
      required: [x, y]
      additionalProperties: false
      properties:
        x: { $ref: "#/components/schemas/Integer" }
        y: { $ref: "#/components/schemas/Integer" }
    Bounds:
      description: The least rectangle around all live cells; null when nothing lives.
      type: [object, "null"]
      required: [x, y, width, height]
      additionalProperties: false
      properties:
        x: { $ref: "#/components/schemas/Integer" }
        y: { $ref: "#/components/schemas/Integer" }
        width: { $ref: "#/components/schemas/Count" }
        height: { $ref: "#/components/schemas/Count" }
    LifeReply:
      description: Holds `board` and `origin`, or `cells`, or `pattern`; for `summary`, none of them.
      type: object
      required: [generation, population, bounds, rule, topology]
      additionalProperties: false
      dependentSchemas:
        board: { required: [origin], properties: { cells: false, pattern: false } }
        origin: { required: [board] }
        cells: { properties: { pattern: false } }
      properties:
        board:
          description: Rows of 0 and 1, or of the rule's states.
          type: array
          items: { type: array, items: { type: integer, minimum: 0, maximum: 255 } }
        origin:
          description: The top-left cell of `board`.
          $ref: "#/components/schemas/Point"
        cells:
          description: Live cells as `[x, y]` pairs, sorted by y and then x. Under a rule of more than two states, `[x, y, state]`.
          type: array
          items:
            type: array
            items: { $ref: "#/components/schemas/Integer" }
            minItems: 2
            maxItems: 3
        pattern:
          description: An RLE, plaintext or macrocell file.
          type: string
        generation:
          description: The file's own generation, else 0, plus `generations`.
          $ref: "#/components/schemas/Integer"
        population:
          description: Live cells in the whole result, whatever the window. Under History and Super, those are the odd states. Under B0 without a finite grid, the cells that differ from the background.
          $ref: "#/components/schemas/Count"
        states: { $ref: "#/components/schemas/States" }
        background: { $ref: "#/components/schemas/Background" }
        bounds: { $ref: "#/components/schemas/Bounds" }
        rule_file:
          description: From `/life`, the rule table that was sent, unless the reply is a summary or its file holds it.
          type: string
        rule:
          description: The rule as run, in canonical spelling, with its suffix if it came with one.
          type: string
        extent:
          description: The finite grid, where neither the rule's suffix nor a whole `board` shows it.
          $ref: "#/components/schemas/Bounds"
        topology: { $ref: "#/components/schemas/LifeTopology" }
        setup: { $ref: "#/components/schemas/Setup" }
    Setup:
      description: With `include=setup`, what the cells run under, so that a client need not parse a rule or a file.
      type: object
      required: [rule, suffix, file_names_rule, colors]
      additionalProperties: false
      properties:
        rule: { description: "The rule in canonical spelling, without a suffix.", type: string }
        suffix:
          description: The grid as a file spells it, such as `:T80,48`, even if it came from a board or `size`. Empty on the plane.
          type: string
        width: { description: "With a suffix, the grid's width, or 0 if it has no end.", type: integer, minimum: 0 }
        height: { description: "With a suffix, the grid's height, or 0 if it has no end.", type: integer, minimum: 0 }
        file_names_rule:
          description: Whether the input was a pattern file that names a rule, even one that was replaced.
          type: boolean
        colors:
          description: The colour that a picture gives each state by default, from state 0 up.
          type: array
          items: { type: string, pattern: "^#[0-9a-f]{6}$" }
          minItems: 2
        rule_file: { description: "The rule's table, if it came with the request or its file.", type: string }
    States:
      description: Under a rule of more than two states, how many cells have each state from 1 up.
      type: array
      items: { $ref: "#/components/schemas/Count" }
    Background:
      description: |
        Under B0, the state of empty space. The cells listed are those that differ from it. It is always 1 if a
        live cell with all its neighbours survives, and else the generation's parity. On a finite grid only a
        file lists differences, and every other member tells of the live cells. In a request it must agree
        with the generation; where none is given, 1 may stand for generation 1.
      type: integer
      enum: [0, 1]
    FrameLine:
      description: One line of the stream.
      oneOf:
        - $ref: "#/components/schemas/LifeReply"
        - type: object
          required: [done]
          additionalProperties: false
          properties:
            done: { type: boolean, const: true }
        - type: object
          required: [error]
          additionalProperties: false
          properties:
            error: { $ref: "#/components/schemas/Problem" }
    Analysis:
      type: object
      required:
        [kind, lifespan, population, period, displacement, apgcode, name, speed, stats, rules, growth, census, rule, topology]
      additionalProperties: false
      properties:
        kind:
          description: |
            `ash` is separate periodic objects, some flying apart, that never meet again. `unsettled`
            means that no other kind was shown within `generations`.
          type: string
          enum: [extinct, still-life, oscillator, spaceship, ash, unsettled]
        lifespan:
          description: After how many generations `kind` holds; null if unsettled.
          oneOf: [{ $ref: "#/components/schemas/Count" }, { type: "null" }]
        population:
          description: At `lifespan`, or at the last generation looked at.
          $ref: "#/components/schemas/Count"
        period:
          description: The least period of a still life, oscillator or spaceship; else null.
          oneOf: [{ $ref: "#/components/schemas/Count" }, { type: "null" }]
        displacement:
          description: How far it moves in one period; null without a period.
          oneOf: [{ $ref: "#/components/schemas/Point" }, { type: "null" }]
        apgcode:
          description: Catagolue's name for the settled pattern, where it is periodic and small enough for one.
          type: [string, "null"]
          pattern: "^x[spq][0-9]+_[0-9a-z]+$"
        name:
          description: |
            The well-known name for `apgcode`; without a code, that of the gun, puffer, rake or methuselah
            that was sent. Null if it has none, or does not run just as it does in B3/S23.
          type: [string, "null"]
        speed:
          description: Of a spaceship, in lowest terms; else null.
          type: [string, "null"]
          examples: [c/4 diagonal, 2c/5 orthogonal, "(2,1)c/6"]
        stats:
          description: Over one period. Null without a period, or if it has too many cells in it.
          oneOf: [{ $ref: "#/components/schemas/Statistics" }, { type: "null" }]
        rules:
          description: |
            The isotropic rules without B0 in which the period runs just the same. Null without a period,
            under a rule that has B0 or is not isotropic, and for a pattern that is too large.
          oneOf: [{ $ref: "#/components/schemas/RuleRange" }, { type: "null" }]
        growth:
          description: Of an unsettled pattern that was shown to grow by the same amount each period; else null.
          oneOf: [{ $ref: "#/components/schemas/Growth" }, { type: "null" }]
        census:
          description: The settled objects, commonest first; null if unsettled, and on a finite grid.
          type: [array, "null"]
          items: { $ref: "#/components/schemas/CensusEntry" }
        objects:
          description: With `include=objects`, each object of the census; null where that is.
          type: [array, "null"]
          items: { $ref: "#/components/schemas/SettledObject" }
        rule: { description: "As it was run, in canonical spelling.", type: string }
        topology: { $ref: "#/components/schemas/LifeTopology" }
    Statistics:
      type: object
      required:
        [min_population, max_population, width, height, heat, mod, volatility, strict_volatility, rotor, stator, symmetry]
      additionalProperties: false
      properties:
        min_population: { type: integer }
        max_population: { type: integer }
        width:
          description: Around all phases together; of a spaceship, the greatest that one phase has.
          $ref: "#/components/schemas/Count"
        height: { $ref: "#/components/schemas/Count" }
        heat: { description: "How many cells change in a generation, on average.", type: number }
        mod: { description: "The first generation in which it is back, perhaps turned or reflected.", type: integer }
        volatility:
          description: Of an oscillator's cells, the share that are not always alive; else null.
          type: [number, "null"]
        strict_volatility:
          description: Of an oscillator's cells, the share whose own period is the whole period; else null.
          type: [number, "null"]
        rotor: { description: "How many of an oscillator's cells change; else null.", type: [integer, "null"] }
        stator: { description: "How many of an oscillator's cells always live; else null.", type: [integer, "null"] }
        symmetry:
          description: The group of the phase at `lifespan`; null under a rule that is not isotropic.
          type: [string, "null"]
          enum: [C1, C2, C4, D2, D4, D8, null]
    RuleRange:
      type: object
      required: [min, max]
      additionalProperties: false
      properties:
        min: { description: "The least rule, in Hensel's notation.", type: string }
        max: { description: The greatest., type: string }
    Growth:
      type: object
      required: [kind, period, displacement, cells, emits]
      additionalProperties: false
      properties:
        kind:
          description: |
            A `gun` stands still. A `rake` moves and makes only spaceships. A `puffer` moves and leaves
            objects that stay. `other` is linear growth of any other form.
          type: string
          enum: [gun, rake, puffer, other]
        period: { description: The least after which the engine itself recurs., type: integer }
        displacement:
          description: How far the engine moves in a period; null for `other`.
          oneOf: [{ $ref: "#/components/schemas/Point" }, { type: "null" }]
        cells:
          description: The population gained in a period, at its least if that varies; null if not known.
          type: [integer, "null"]
        emits:
          description: What is made in a period; null for `other`.
          type: [array, "null"]
          items: { $ref: "#/components/schemas/CensusEntry" }
    SettledObject:
      type: object
      required: [apgcode, bounds, period, displacement]
      additionalProperties: false
      properties:
        apgcode: { description: Null for an object too large for one., type: [string, "null"] }
        bounds: { description: At `lifespan`., $ref: "#/components/schemas/Bounds" }
        period: { $ref: "#/components/schemas/Count" }
        displacement: { $ref: "#/components/schemas/Point" }
    PatternList:
      type: object
      required: [patterns]
      additionalProperties: false
      properties:
        patterns:
          type: array
          items:
            type: object
            required: [name, kind, period, population]
            additionalProperties: false
            properties:
              name: { type: string }
              aliases: { description: "Its other names, if it has any.", type: array, items: { type: string } }
              kind:
                type: string
                enum: [still-life, oscillator, spaceship, gun, puffer, rake, methuselah]
              period: { description: Null for a methuselah., type: [integer, "null"] }
              population: { description: Of the cells that the name gives., type: integer }
    CensusEntry:
      type: object
      required: [apgcode, name, count, cells]
      additionalProperties: false
      properties:
        apgcode: { description: Null for an object too large for one., type: [string, "null"] }
        name: { description: "Null for a rare object, and for one that runs otherwise in B3/S23.", type: [string, "null"] }
        count: { type: integer, minimum: 1 }
        cells: { description: Their live cells together., type: integer, minimum: 1 }
    SoupsReply:
      type: object
      required: [soups, symmetry, census, longest, unsettled]
      additionalProperties: false
      properties:
        soups: { description: How many were searched., $ref: "#/components/schemas/Count" }
        symmetry: { $ref: "#/components/schemas/SoupSymmetry" }
        census:
          description: Commonest first, and then by apgcode.
          type: array
          items: { $ref: "#/components/schemas/SoupObject" }
        longest:
          description: The longest lived. In a tie, the lower number is first.
          type: array
          maxItems: 10
          items: { $ref: "#/components/schemas/LongLivedSoup" }
        unsettled:
          description: The numbers of the soups that got no verdict, in order.
          type: array
          items: { $ref: "#/components/schemas/Count" }
    SoupObject:
      type: object
      required: [apgcode, name, count, first]
      additionalProperties: false
      properties:
        apgcode: { description: Null for all objects too large for one., type: [string, "null"] }
        name: { description: "Null for a rare object, and for one that runs otherwise in B3/S23.", type: [string, "null"] }
        count: { type: integer, minimum: 1 }
        first: { description: The first soup that held it., $ref: "#/components/schemas/Count" }
    LongLivedSoup:
      type: object
      required: [soup, lifespan, population]
      additionalProperties: false
      properties:
        soup: { $ref: "#/components/schemas/Count" }
        lifespan: { $ref: "#/components/schemas/Count" }
        population: { description: At `lifespan`., $ref: "#/components/schemas/Count" }

    # Oranges requests

    Grid:
      description: |
        Rows of equal length. A cell is 0 (empty), 1 (fresh) or 2 (rotten); a maze's `#`, `.`, `S` or
        `E`; or any number, character or word under `legend` and `costs`. `true` and `false` are 1 and 0.
        A row may be a string.
      type: array
      items:
        oneOf:
          - type: array
            items: { type: [number, boolean, string, "null"] }
          - type: string
    Legend:
      description: |
        What the grid's values mean. A key is a character, a number, a word, a range `lo..hi`, `blank`
        (an empty field) or `other`; an exact key beats a range. A value is `empty`, `fresh`, `rotten`,
        `target`, or a number: fresh, at that cost. A cell that no key covers is refused. In an image,
        numbers are its samples as stored.
      oneOf:
        - type: object
          minProperties: 1
          maxProperties: 4096
          additionalProperties: { type: [string, number], minimum: 0 }
        - description: As in the query.
          type: string
    Costs:
      description: |
        Each number that `legend` does not name is a fresh cell's cost, 0 or more. `inf`, `infinity`,
        `nan`, `NA` and `null` are empty, unless `legend` covers them.
      type: boolean
      default: false
    Minute:
      type: [number, string]
      minimum: 0
    Index:
      description: A row or a column, counted from 0. A negative one counts from the end.
      type: [integer, string]
    GivenPlace:
      oneOf:
        - type: object
          required: [row, col]
          additionalProperties: false
          properties:
            row: { $ref: "#/components/schemas/Index" }
            col: { $ref: "#/components/schemas/Index" }
        - description: With `coordinates=map`.
          type: object
          required: [x, "y"]
          additionalProperties: false
          properties:
            x: { type: [number, string] }
            "y": { type: [number, string] }
        - description: "`[row, col]`, or `[x, y]` with `coordinates=map`"
          type: array
          minItems: 2
          maxItems: 2
          items: { type: [number, string] }
        - $ref: "#/components/schemas/GeoPoints"
    GeoPoints:
      description: |
        With `coordinates=map`: GeoJSON that holds only points, in the map's coordinates. A `crs` other
        than the map's is refused. A feature's property `minute` is a source's minute.
      type: object
      required: [type]
      additionalProperties: true
      properties:
        type: { type: string, enum: [FeatureCollection, Feature, MultiPoint, Point] }
    Places:
      oneOf:
        - { type: array, items: { $ref: "#/components/schemas/GivenPlace" } }
        - $ref: "#/components/schemas/GeoPoints"
    GivenSource:
      oneOf:
        - type: object
          required: [row, col]
          additionalProperties: false
          properties:
            row: { $ref: "#/components/schemas/Index" }
            col: { $ref: "#/components/schemas/Index" }
            minute:
              description: When it turns rotten, unless rot gets there first.
              $ref: "#/components/schemas/Minute"
              default: 0
        - description: With `coordinates=map`.
          type: object
          required: [x, "y"]
          additionalProperties: false
          properties:
            x: { type: [number, string] }
            "y": { type: [number, string] }
            minute: { $ref: "#/components/schemas/Minute" }
        - description: "`[row, col]` or `[row, col, minute]`; with `coordinates=map`, x and y"
          type: array
          minItems: 2
          maxItems: 3
          items: { type: [number, string] }
        - $ref: "#/components/schemas/GeoPoints"
    Sources:
      oneOf:
        - { type: array, items: { $ref: "#/components/schemas/GivenSource" } }
        - $ref: "#/components/schemas/GeoPoints"
    LowerLeft:
      description: |
        With `cell_size`, where the lower left corner of a grid that has no place lies, as `{x, y}` or
        `[x, y]`. It is a ROS map's `origin`, whose `yaw` must be 0.
      oneOf:
        - type: object
          required: [x, "y"]
          additionalProperties: false
          properties:
            x: { type: [number, string] }
            "y": { type: [number, string] }
            yaw: { type: [number, string] }
        - { type: array, minItems: 2, maxItems: 3, items: { type: [number, string] } }
    Degrees:
      description: |
        The map's x and y are longitude and latitude on WGS 84, so a cell's size depends on its row. With
        `unit=cell`, costs are then ambiguous. By default it is as a GeoTIFF says, and else false.
      type: boolean
    Unit:
      description: |
        What a cost is paid for, and what `radius` and `snap` count in: one cell's width, as in r.cost;
        or one unit of the map's coordinates, which is a metre where they are degrees. Beside
        `coordinates=map` or a `cell_size` other than 1, `radius` and `snap` are ambiguous without it.
      type: string
      enum: [cell, map]
      default: cell
    Coordinates:
      description: |
        With `map`, every place in the request and the reply is `{x, y}`, and a reply gives cells'
        centres. A place off the map is refused, and none counts from the end.
      type: string
      enum: [cells, map]
      default: cells
    Layer:
      description: What `csv`, `asc` and `geotiff` hold.
      type: string
      enum: [times, nearest, flow]
      default: times
    MovesPreset:
      description: |
        Sets those of the other options that are not given. `octile` is 8 neighbours, `diagonal=sqrt2`
        and `corners=0`, as in games. `raster` is 8 neighbours, `diagonal=sqrt2` and `step=mean`, as in r.cost.
      type: string
      enum: [octile, raster]
    HexLayout:
      description: |
        With 6 `neighbors`: whether the odd or the even rows (`r`) are shifted right by half a cell, or
        columns (`q`) down. A torus needs an even number of those lines.
      type: string
      enum: [odd-r, even-r, odd-q, even-q]
      default: odd-r
    Radius:
      description: |
        A cell is empty if its centre is nearer than this, in a straight line, to any point of an empty
        cell. The grid's edge is no wall, and a torus wraps.
      type: [number, string]
      minimum: 0
      default: 0
    Snap:
      description: |
        After `radius`, a source, a target or a route's end on an empty cell moves to the nearest cell
        that is not empty, at most this far from centre to centre. In a tie, the first in reading order.
      type: [number, string]
      minimum: 0
      default: 0
    Neighbors:
      description: |
        4; 8 with the diagonals; or 6, for hexagons whose centres are 1 apart. Those refuse `diagonal`,
        `corners`, `radius`, a map's units, and the outputs `asc`, `geotiff` and `geojson`.
      $ref: "#/components/schemas/WholeNumber"
      default: 4
    Diagonal:
      description: A diagonal step's length, as a number from 1 or as `sqrt2`. It needs `neighbors` or `moves`.
      type: [number, string]
      minimum: 1
      default: 1
    Corners:
      description: How many of the two cells beside a diagonal step may be empty. It needs `neighbors` or `moves`.
      type: [integer, string]
      minimum: 0
      maximum: 2
      default: 2
    StepModel:
      description: |
        A step takes its length times a cost. `enter` takes that of the cell entered, as games do.
        `mean` takes the mean of both cells, as GRASS and scikit-image do.
      type: string
      enum: [enter, mean]
      default: enter
    OrangesTopology:
      description: |
        On a `torus` the rot wraps around the edges. A map in degrees that spans all 360 is ambiguous
        without this option, since `bounded` does not join its west and east edges.
      type: string
      enum: [bounded, torus]
      default: bounded
    Until:
      description: |
        Stop after this minute. The whole reply then describes that moment. It may have a fraction
        unless every step takes a minute.
      $ref: "#/components/schemas/Minute"
    Include:
      description: More members for the reply. A request pays only for those that it asks for.
      type: array
      items: { $ref: "#/components/schemas/IncludedMember" }
    IncludedMember:
      type: string
      enum: [grid, times, nearest, timeline, regions, flow, reached, labels, input]
    WithPaths:
      description: |
        With false, the targets get only their `arrivals`, and a picture draws no path.
        With `turns`, a path lists only its ends and the cells where it changes direction.
      oneOf: [{ type: boolean }, { type: string, enum: [turns] }]
      default: true
    OrangesOutput:
      description: |
        `png` is a heat map of the times, and `gif` shows the spread. Both draw the paths to the
        targets. `csv` holds a `layer`, with −1 for a cell not reached and a blank for an empty one.
        `asc` holds it as an ESRI raster with the input's header, where both are no-data. Only
        `json` has a place for what `include` asks for. `geotiff` lies on the input, with its coordinate
        system and a no-data value. `geojson` holds the paths to `targets`, and is refused for a
        projected GeoTIFF without an EPSG code.
      type: string
      enum: [json, png, gif, csv, asc, geotiff, geojson]
      default: json
    OrangesRequest:
      type: object
      required: [grid]
      additionalProperties: false
      properties:
        grid: &gridMember
          description: Rows of cells, or one string that holds them as any text file would.
          oneOf: [{ $ref: "#/components/schemas/Grid" }, { type: string }]
        legend: { $ref: "#/components/schemas/Legend" }
        costs: { $ref: "#/components/schemas/Costs" }
        skip: { $ref: "#/components/schemas/Skip" }
        cell_size: &cellSizeMember
          description: |
            A cell's width, or its width and height, for a grid that has no place. Under `unit=cell`
            and over costs, a step east is 1 long, one north is the height over the width, and a
            diagonal one is the cell's true diagonal times `diagonal`/√2. A raster's own size counts
            in the same way.
          type: [number, string, array]
          minItems: 1
          maxItems: 2
          items: { type: [number, string] }
        lower_left: { $ref: "#/components/schemas/LowerLeft" }
        degrees: { $ref: "#/components/schemas/Degrees" }
        unit: { $ref: "#/components/schemas/Unit" }
        coordinates: { $ref: "#/components/schemas/Coordinates" }
        sources:
          description: More cells to make rotten. One that `snap` leaves on an empty cell is refused.
          $ref: "#/components/schemas/Sources"
        moves: { $ref: "#/components/schemas/MovesPreset" }
        neighbors: { $ref: "#/components/schemas/Neighbors" }
        hex: { $ref: "#/components/schemas/HexLayout" }
        diagonal: { $ref: "#/components/schemas/Diagonal" }
        corners: { $ref: "#/components/schemas/Corners" }
        step: { $ref: "#/components/schemas/StepModel" }
        topology: { $ref: "#/components/schemas/OrangesTopology" }
        radius: { $ref: "#/components/schemas/Radius" }
        snap: { $ref: "#/components/schemas/Snap" }
        until: { $ref: "#/components/schemas/Until" }
        include: { $ref: "#/components/schemas/Include" }
        targets:
          description: Cells to give a shortest path to.
          $ref: "#/components/schemas/Places"
        paths: { $ref: "#/components/schemas/WithPaths" }
        output: { $ref: "#/components/schemas/OrangesOutput" }
        layer: { $ref: "#/components/schemas/Layer" }
        scale: { $ref: "#/components/schemas/Scale" }
        pixels: { $ref: "#/components/schemas/Pixels" }
        gridlines: { $ref: "#/components/schemas/Gridlines" }
        delay: { $ref: "#/components/schemas/Delay" }
    RoutesOutput:
      description: "`geojson` holds the paths of `pairs`."
      type: string
      enum: [json, geojson]
      default: json
    RoutesRequest:
      type: object
      required: [grid]
      additionalProperties: false
      properties:
        grid: *gridMember
        legend: { $ref: "#/components/schemas/Legend" }
        costs: { $ref: "#/components/schemas/Costs" }
        skip: { $ref: "#/components/schemas/Skip" }
        cell_size: *cellSizeMember
        lower_left: { $ref: "#/components/schemas/LowerLeft" }
        degrees: { $ref: "#/components/schemas/Degrees" }
        unit: { $ref: "#/components/schemas/Unit" }
        coordinates: { $ref: "#/components/schemas/Coordinates" }
        pairs:
          description: The start and the end of each route. One off the grid is refused.
          type: array
          items:
            oneOf:
              - type: object
                required: [from, to]
                additionalProperties: false
                properties:
                  from: { $ref: "#/components/schemas/GivenPlace" }
                  to: { $ref: "#/components/schemas/GivenPlace" }
              - description: "`[from, to]`"
                type: array
                minItems: 2
                maxItems: 2
                items: { $ref: "#/components/schemas/GivenPlace" }
        sources:
          description: In place of `pairs`, where the rows of a matrix start.
          $ref: "#/components/schemas/Places"
        targets:
          description: With `sources`, where the columns of the matrix end.
          $ref: "#/components/schemas/Places"
        paths: { $ref: "#/components/schemas/WithPaths" }
        output: { $ref: "#/components/schemas/RoutesOutput" }
        moves: { $ref: "#/components/schemas/MovesPreset" }
        neighbors: { $ref: "#/components/schemas/Neighbors" }
        hex: { $ref: "#/components/schemas/HexLayout" }
        diagonal: { $ref: "#/components/schemas/Diagonal" }
        corners: { $ref: "#/components/schemas/Corners" }
        step: { $ref: "#/components/schemas/StepModel" }
        topology: { $ref: "#/components/schemas/OrangesTopology" }
        radius: { $ref: "#/components/schemas/Radius" }
        snap: { $ref: "#/components/schemas/Snap" }

    # Oranges replies

    Place:
      description: A cell, counted from 0.
      type: object
      required: [row, col]
      additionalProperties: false
      properties:
        row: { type: integer, minimum: 0 }
        col: { type: integer, minimum: 0 }
    Region:
      type: object
      required: [size, first, bounds]
      additionalProperties: false
      properties:
        size: { type: integer, minimum: 1 }
        first: { $ref: "#/components/schemas/Place" }
        bounds:
          type: object
          required: [row, col, rows, cols]
          additionalProperties: false
          properties:
            row: { type: integer, minimum: 0 }
            col: { type: integer, minimum: 0 }
            rows: { type: integer, minimum: 1 }
            cols: { type: integer, minimum: 1 }
    PlacedSource:
      type: object
      required: [row, col, minute]
      additionalProperties: false
      properties: { row: { type: integer }, col: { type: integer }, minute: { type: number } }
    OrangesInput:
      description: |
        What Grove made of the request or the file, with every option's value in force. The grid is as before
        `radius`, and the places as after `snap`. Hexagons have `hex`, and squares `diagonal` and `corners`.
      type: object
      required: [neighbors, topology, step, sources, late_sources, targets, grid]
      additionalProperties: false
      properties:
        neighbors: &inputNeighbors { type: integer }
        hex: { $ref: "#/components/schemas/HexLayout" }
        topology: &inputTopology { $ref: "#/components/schemas/OrangesTopology" }
        diagonal: &inputDiagonal { type: number }
        corners: &inputCorners { type: integer }
        radius: &inputRadius { description: Unless it is 0., type: number }
        snap: &inputSnap { description: Unless it is 0., type: number }
        step: &inputStep { $ref: "#/components/schemas/StepModel" }
        until: &inputUntil { type: number }
        cell_size: &inputCellSize
          description: A cell's width and height, if the input states them.
          type: array
          minItems: 2
          maxItems: 2
          items: { type: number }
        lower_left: &inputLowerLeft { $ref: "#/components/schemas/MapPlace" }
        degrees: &inputDegrees { description: Only if it is true., type: boolean }
        unit: &inputUnit { description: Only under `map` or a `radius` or `snap`., type: string, enum: [cell, map] }
        sources:
          description: Those of the request, in its order, which settles ties.
          type: array
          items: { $ref: "#/components/schemas/PlacedSource" }
        late_sources:
          description: Those of `sources` that turn rotten after minute 0.
          type: array
          items: { $ref: "#/components/schemas/PlacedSource" }
        targets: { type: array, items: { $ref: "#/components/schemas/Place" } }
        grid: &inputGrid
          description: The grid at minute 0.
          type: array
          items: { type: array, items: { type: integer, minimum: 0, maximum: 2 } }
        costs: &inputCosts
          description: Each cell's cost, if the input states any.
          type: array
          items: { type: array, items: { type: number, minimum: 0 } }
    OrangesReply:
      type: object
      required: [minutes, elapsed, rotted, fresh]
      additionalProperties: false
      dependentRequired: { nearest: [sources], sources: [nearest] }
      properties:
        minutes: &replyMinutes
          description: Minutes until no orange is fresh; −1 if one stays fresh; 0 if none was.
          type: number
          minimum: -1
        elapsed: &replyElapsed { description: When the last orange rotted., type: number, minimum: 0 }
        rotted: &replyRotted { description: How many fresh oranges rotted., type: integer, minimum: 0 }
        fresh: &replyFresh { description: How many are left fresh., type: integer, minimum: 0 }
        finished: &replyFinished
          description: With `until`, whether nothing more would have rotted.
          type: boolean
        grid: &replyGrid
          description: The grid at the end.
          type: array
          items: { type: array, items: { type: integer, minimum: 0, maximum: 2 } }
        times: &replyTimes
          description: |
            Each cell's minute, to six decimals, or to more where seven significant digits need them.
            −1 if still fresh, null if empty.
          type: array
          items: { type: array, items: { type: [number, "null"], minimum: -1 } }
        nearest: &replyNearest
          description: |
            Each cell's nearest source, as an index into `sources`. A tie goes to the lowest index.
            −1 and null are as in `times`.
          type: array
          items: { type: array, items: { type: [integer, "null"], minimum: -1 } }
        sources:
          description: |
            With `nearest`, the request's sources, in its order and with repeats, and then the grid's
            rotten cells in reading order.
          type: array
          items: { $ref: "#/components/schemas/Place" }
        timeline: &replyTimeline
          description: How many rotted in minute 1, 2, … `elapsed`, with fractions rounded up.
          type: array
          items: { type: integer, minimum: 0 }
        regions:
          description: The connected groups left fresh, in reading order of `first`.
          type: array
          items: { $ref: "#/components/schemas/Region" }
        input: { $ref: "#/components/schemas/OrangesInput" }
        flow: &replyFlow
          description: |
            Each cell's first step towards its source: 0 is north, then clockwise to 7. Among hexagons
            it is 0 to 5, clockwise from the first direction at or after north. −1 for a source or a
            cell not reached, null if empty.
          type: array
          items: { type: array, items: { type: [integer, "null"], minimum: -1, maximum: 7 } }
        reached:
          description: The cells that have a time, in reading order.
          type: array
          items: { $ref: "#/components/schemas/PlacedSource" }
        labels: &replyLabels
          description: Each cell's index in `regions`; −1 if it rotted, null if empty.
          type: array
          items: { type: array, items: { type: [integer, "null"], minimum: -1 } }
        arrivals: &replyArrivals
          description: |
            For each target, its minute; null if it is not reached. The grid's own targets follow
            those of `targets`, in reading order.
          type: array
          items: { type: [number, "null"], minimum: 0 }
        paths:
          description: For each target, the cells from its nearest source to it; null if it is not reached.
          type: array
          items:
            type: [array, "null"]
            minItems: 1
            items: { $ref: "#/components/schemas/Place" }
    Route:
      type: object
      required: [from, to, minutes]
      additionalProperties: false
      properties:
        from: { $ref: "#/components/schemas/Place" }
        to: { $ref: "#/components/schemas/Place" }
        minutes: &routeMinutes
          description: The least time from `from` to `to`; null if there is no way.
          type: [number, "null"]
          minimum: 0
        path:
          description: Unless `paths` is false, the cells of one quickest way; null if there is none.
          type: [array, "null"]
          minItems: 1
          items: { $ref: "#/components/schemas/Place" }
        why: &routeWhy
          description: Why there is no way.
          type: string
          enum: [empty-start, empty-end, cut-off]
    RoutesReply:
      description: It has `routes` for `pairs`, and else `matrix`.
      type: object
      minProperties: 1
      maxProperties: 1
      additionalProperties: false
      properties:
        routes:
          description: One for each pair, in order.
          type: array
          items: { $ref: "#/components/schemas/Route" }
        matrix: &routesMatrix
          description: A row for each source, with the minutes to each target; null if there is no way.
          type: array
          items: { type: array, items: { type: [number, "null"], minimum: 0 } }

    # The same replies with `coordinates=map`

    MapPlace:
      description: A point on the map. In a reply, a place is the centre of its cell.
      type: object
      required: [x, "y"]
      additionalProperties: false
      properties: { x: { type: number }, "y": { type: number } }
    MapPlaces: { type: array, items: { $ref: "#/components/schemas/MapPlace" } }
    MapSources:
      type: array
      items:
        type: object
        required: [x, "y", minute]
        additionalProperties: false
        properties: { x: { type: number }, "y": { type: number }, minute: { type: number } }
    MapPath: { type: [array, "null"], minItems: 1, items: { $ref: "#/components/schemas/MapPlace" } }
    MapRegion:
      type: object
      required: [size, first, bounds]
      additionalProperties: false
      properties:
        size: { type: integer, minimum: 1 }
        first: { $ref: "#/components/schemas/MapPlace" }
        bounds:
          description: From the lower left corner.
          type: object
          required: [x, "y", width, height]
          additionalProperties: false
          properties:
            x: { type: number }
            "y": { type: number }
            width: { type: number }
            height: { type: number }
    MapInput:
      type: object
      required: [neighbors, topology, step, coordinates, sources, late_sources, targets, grid]
      additionalProperties: false
      properties:
        neighbors: *inputNeighbors
        topology: *inputTopology
        diagonal: *inputDiagonal
        corners: *inputCorners
        step: *inputStep
        radius: *inputRadius
        snap: *inputSnap
        until: *inputUntil
        cell_size: *inputCellSize
        lower_left: *inputLowerLeft
        degrees: *inputDegrees
        unit: *inputUnit
        grid: *inputGrid
        costs: *inputCosts
        coordinates: { type: string, const: map }
        sources: { $ref: "#/components/schemas/MapSources" }
        late_sources: { $ref: "#/components/schemas/MapSources" }
        targets: { $ref: "#/components/schemas/MapPlaces" }
    OrangesMapReply:
      type: object
      required: [minutes, elapsed, rotted, fresh]
      additionalProperties: false
      dependentRequired: { nearest: [sources], sources: [nearest] }
      properties:
        minutes: *replyMinutes
        elapsed: *replyElapsed
        rotted: *replyRotted
        fresh: *replyFresh
        finished: *replyFinished
        grid: *replyGrid
        times: *replyTimes
        nearest: *replyNearest
        timeline: *replyTimeline
        flow: *replyFlow
        labels: *replyLabels
        arrivals: *replyArrivals
        sources: { $ref: "#/components/schemas/MapPlaces" }
        regions: { type: array, items: { $ref: "#/components/schemas/MapRegion" } }
        input: { $ref: "#/components/schemas/MapInput" }
        reached: { $ref: "#/components/schemas/MapSources" }
        paths: { type: array, items: { $ref: "#/components/schemas/MapPath" } }
    RoutesMapReply:
      type: object
      minProperties: 1
      maxProperties: 1
      additionalProperties: false
      properties:
        routes:
          type: array
          items:
            type: object
            required: [from, to, minutes]
            additionalProperties: false
            properties:
              from: { $ref: "#/components/schemas/MapPlace" }
              to: { $ref: "#/components/schemas/MapPlace" }
              minutes: *routeMinutes
              path: { $ref: "#/components/schemas/MapPath" }
              why: *routeWhy
        matrix: *routesMatrix
    GeoPaths:
      description: A feature for each target or pair, in order, in the map's coordinates.
      type: object
      required: [type, features]
      additionalProperties: false
      properties:
        type: { type: string, const: FeatureCollection }
        crs:
          description: |
            Names the map's EPSG code, or an unknown local system if the map has none. It is left out only
            for longitude and latitude.
          type: object
        features:
          type: array
          items:
            type: object
            required: [type, properties, geometry]
            additionalProperties: false
            properties:
              type: { type: string, const: Feature }
              properties:
                type: object
                required: [minutes]
                additionalProperties: false
                properties:
                  minutes: { type: [number, "null"], minimum: 0 }
                  why: *routeWhy
              geometry:
                description: Null if there is no way.
                type: [object, "null"]
                required: [type, coordinates]
                additionalProperties: false
                properties:
                  type: { type: string, const: LineString }
                  coordinates:
                    type: array
                    minItems: 2
                    items: { type: array, minItems: 2, maxItems: 2, items: { type: number } }

    # Errors

    Problem:
      description: |
        An RFC 9457 problem. When a Life result is too large for the form asked, `output-limit` also
        holds its summary, from `generation` to `topology`. `time-limit` holds the `generation` that
        was reached.
      type: object
      required: [type, title, status, detail, code]
      additionalProperties: false
      properties:
        type:
          description: A link to this file, relative to the request's URL, with the code after `#`.
          type: string
          pattern: '^(\.\./)*openapi\.yaml#'
        title: { type: string, minLength: 1 }
        status: { type: integer, minimum: 400, maximum: 599 }
        detail:
          description: What is wrong, where, and what to do. For people; the wording may change. Options stand in backticks.
          type: string
          minLength: 1
        code:
          description: The kind of problem. For programs; it does not change.
          type: string
          enum:
            - malformed
            - unauthorized
            - not-found
            - method-not-allowed
            - upload-timeout
            - body-limit
            - invalid
            - ambiguous
            - unsupported
            - time-limit
            - memory-limit
            - output-limit
            - busy
            - shutting-down
        cause:
          description: |
            Why, more exactly than `code`, such as `cells-outside-grid`; or the code again. For
            programs that word their own advice. A cause keeps its name, and more may come.
          type: string
          pattern: ^[a-z0-9-]+$
        advice: { description: "What to do. `detail` ends with it, after the facts.", type: string }
        pointer: { description: A JSON Pointer into the request., type: string, pattern: ^/ }
        line: { description: "The line of the text, from 1.", type: integer, minimum: 1 }
        column: { description: "The column in that line, from 1.", type: integer, minimum: 1 }
        generation: { $ref: "#/components/schemas/Integer" }
        soup: { description: "How many soups a search had done at its time limit.", $ref: "#/components/schemas/Count" }
        population: { $ref: "#/components/schemas/Count" }
        states: { $ref: "#/components/schemas/States" }
        background: { $ref: "#/components/schemas/Background" }
        bounds: { $ref: "#/components/schemas/Bounds" }
        rule: { type: string }
        topology: { $ref: "#/components/schemas/LifeTopology" }
    Refusal:
      description: |
        `invalid` is a wrong value or shape, `ambiguous` can be read in two ways, and `unsupported`
        names the missing feature. Each limit names the flag that raises it.
      allOf:
        - $ref: "#/components/schemas/Problem"
        - type: object
          properties:
            status: { type: integer, const: 422 }
            code:
              type: string
              enum: [invalid, ambiguous, unsupported, time-limit, memory-limit, output-limit]
