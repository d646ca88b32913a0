/** One key for names that differ only in letter case, Unicode form or outer spaces, since they are one entrant. */
export const identityOf = (name: string): string => name.trim().normalize("NFC").toLowerCase();
