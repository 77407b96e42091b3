export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** `Server` for `OS::Nova::Server`, and the file's name for a template. */
export const shortType = (type: string): string => baseName(type.split('::').at(-1) ?? type);
