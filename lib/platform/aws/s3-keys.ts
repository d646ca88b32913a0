/** Events and listings carry keys form-encoded: `+` is a space, and a real plus is `%2B`. Throws on a broken escape. */
export const decodeKey = (encoded: string): string => decodeURIComponent(encoded.replaceAll("+", " "));
