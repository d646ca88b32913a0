export const isMadeBySystem = (path: string): boolean =>
  /(?:^|\/)(?:__MACOSX\/|(?:thumbs\.db|desktop\.ini)$)/i.test(path);

/** Whether a file or a folder above it has a name that starts with a dot, other than `.` and `..` themselves. */
export const isHidden = (path: string): boolean => /(?:^|\/)\.(?!\.?(?:\/|$))/.test(path);

/** Settings that are a folder or a zip are the text files in it. */
export const isReadFromFolder = (path: string): boolean =>
  path.endsWith(".txt") && !isHidden(path) && !isMadeBySystem(path);
