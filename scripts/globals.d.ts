/** The table that a file in lang/ defines. */
declare var fourfallStrings: Record<string, string>;
