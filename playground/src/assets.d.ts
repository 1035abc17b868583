// What the build provides besides code.

declare module "*.pl" {
  const text: string;
  export default text;
}
declare module "*.css";

/** The bundled code of `worker/main.ts`. */
declare const WORKER_SCRIPT: string;
