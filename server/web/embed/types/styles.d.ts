/** The build gives a stylesheet to a module as text. */
declare module "*.css" {
  const text: string;
  export default text;
}
