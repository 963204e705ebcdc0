/**
 * The types of grove.js. Keep this file beside it, with the API's own types:
 *
 *     npx openapi-typescript http://localhost:8080/openapi.yaml -o grove-api.d.ts
 */
import type { components } from "./grove-api.js";

export type Schemas = components["schemas"];

/** Every member is optional, since it may have a default, or the input may be a `file`. */
export type RequestOf<Name extends keyof Schemas> = Partial<Schemas[Name]>;

export interface CallOptions {
  /** Aborting it stops the service's work too. */
  signal?: AbortSignal;
  /** A pattern, grid or map file, which is sent as it is. */
  file?: Blob;
}

/** The routes that can answer with a picture or a file. */
export interface FileRoutes {
  life: RequestOf<"LifeRequest">;
  "life/frames": RequestOf<"FramesRequest">;
  oranges: RequestOf<"OrangesRequest">;
  "oranges/routes": RequestOf<"RoutesRequest">;
}

export class Grove {
  /** Without a `url`, it calls the service that served grove.js. */
  constructor(options?: { url?: string | URL; token?: string });

  life(request: RequestOf<"LifeRequest">, options?: CallOptions): Promise<Schemas["LifeReply"]>;
  /** Leaving the loop early ends the service's work. A stream that is cut short throws. */
  frames(
    request: RequestOf<"FramesRequest">,
    options?: CallOptions,
  ): AsyncGenerator<Schemas["LifeReply"]>;
  analyze(
    request: RequestOf<"AnalysisRequest">,
    options?: CallOptions,
  ): Promise<Schemas["Analysis"]>;
  soups(request: RequestOf<"SoupsRequest">, options?: CallOptions): Promise<Schemas["SoupsReply"]>;
  oranges(
    request: RequestOf<"OrangesRequest">,
    options?: CallOptions,
  ): Promise<Schemas["OrangesReply"]>;
  routes(
    request: RequestOf<"RoutesRequest">,
    options?: CallOptions,
  ): Promise<Schemas["RoutesReply"]>;
  /** The picture or file that the request's `output` names. */
  blob<Route extends keyof FileRoutes>(
    route: Route,
    request: FileRoutes[Route],
    options?: CallOptions,
  ): Promise<Blob>;
}

/** A call that the service refused, or that did not reach it. */
export class GroveError extends Error {
  /** 0 if the connection failed. */
  readonly status: number;
  /** There is none if the connection failed, or a proxy answered. */
  readonly problem?: Schemas["Problem"];
  /** Whether the fault was with the connection or the service's load, and not with the request. */
  readonly isTransient: boolean;
}

/** <grove-life> and <grove-spread>. */
export interface GroveElement extends HTMLElement {
  play(): void;
  pause(): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "grove-life": GroveElement;
    "grove-spread": GroveElement;
  }
}
