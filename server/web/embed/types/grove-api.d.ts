/** Stands for the file that a user generates from openapi.yaml. */
export type { components } from "grove-openapi";
