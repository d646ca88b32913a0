const oneOf = (words: string): RegExp => new RegExp(`^(?:${words})$`, "i");

/** A worksheet's headings are in the site's language. */
export const MOODLE = {
  identifier: oneOf("identifier|id|identifiant|identificador|identificatie|identificativo|identyfikator|идентификатор"),
  grade: oneOf(
    "grade|bewertung|note|nota|calificación|cijfer|valutazione|ocena|betyg|karakter|arvosana|оценка|評点|成绩",
  ),
  group: oneOf("group|team|gruppe|groupe|grupo|groep|gruppo|grupa|grupp|grup|ryhmä|skupina|группа|グループ|小组"),
  scale: oneOf("scale|skala|barème|échelle|escala|schaal|scala|asteikko|шкала|評価尺度"),
  maximum: /^(?:bestwertung|最大評点|最高分|最高成绩)$|\bm[aá](?:x|ks)|максим/i,
  /** A worksheet for blind marking has no such column. */
  name: /name|\bnom|naam|namn|navn|nimi|nazw|имя|фио|名/i,
  fullName: /full|voll|complet|полное/i,
};

export const LAST_MODIFIED = "Last modified (grade)";

/** Moodle compares headings letter for letter. */
export const ENGLISH_HEADINGS = ["Identifier", "Full name", "Group", "Grade", LAST_MODIFIED];
