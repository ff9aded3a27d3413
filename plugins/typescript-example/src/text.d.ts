// The bundler imports these files as text, so that the provider is a single file.
declare module "*.proto" {
  const text: string;
  export default text;
}

declare module "*.yaml" {
  const text: string;
  export default text;
}
