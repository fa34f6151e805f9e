package dev.cairn.model.text;

/**
 * A language other than English that {@link LanguageDetector} recognises. Only its telltale words
 * and letters are here, so that detecting English loads no {@link Grammar}.
 *
 * <p>A strong word is enough by itself. A weak one also occurs in English or in code, and needs a
 * second sign. So does a word with a telltale letter or ending, which is all that a terse title
 * has.
 */
public enum Language {
  SPANISH(
      "es",
      "la las los una que para por con porque pero cuando como más está están hay desde entre sobre cada vez sus este esta voy vamos quiero queremos necesito siempre nunca",
      "el de del en y un se al lo es su son sin",
      "ñáéíóú",
      "ciones siones mente miento idad idades amos emos adas ados ando iendo encias izar arias"),
  PORTUGUESE(
      "pt",
      "não uma que para por porque quando como são está estão pelo pela ao aos mais foi também é sobre cada vou vamos quero preciso sempre nunca",
      "de da das dos em um com sem na nas se o e os",
      "ãõçáéêíóú",
      "mente mento idade idades amos emos adas ados ando izar"),
  FRENCH(
      "fr",
      "la les une des est pas dans avec sur que qui sont nous cette mais être à chaque lors je vais veux faut allons toujours jamais",
      "le de du en et un au aux ne ce il se pour par sans",
      "éèêçôû"),
  ITALIAN(
      "it",
      "la gli della delle degli dei nel nella che una con sono è alla alle sul sulla perché più ogni senza invece voglio vorrei dobbiamo sempre",
      "il di del le lo un per non si da al e",
      "àèìòù",
      "zione zioni mente mento iamo izzare ando"),
  GERMAN(
      "de",
      "der das und ist nicht für auf ein eine einen einem einer wir werden wird von zu zum zur beim bei nach auch sind oder wenn weil über aus als statt kein keine nur ich wie wegen vor durch werde möchte möchten wollen soll sollen muss müssen bitte immer niemals",
      "die den dem des im mit um es nie",
      "äöüß",
      "ung ungen keit heit schaft lich isch ieren iert tionen chen chern eben ellen"),
  DUTCH(
      "nl",
      "het een niet voor zijn naar wordt worden bij ook omdat geen deze moet uit ik wil willen gaan altijd nooit",
      "de en van met op te dat die",
      ""),
  SWEDISH(
      "sv",
      "och att är för på inte ska från när eftersom ett som",
      "en med det den till av vi om",
      "åäö"),
  DANISH("da", "ikke på skal fra når fordi som", "og til af en et er med det den vi om", "æøå"),
  NORWEGIAN(
      "no", "ikke på skal fra når fordi som å", "og til av en et er med det den vi om", "æøå"),
  FINNISH("fi", "ei että ovat kun mutta koska jos kanssa myös eikä tämä oli", "ja se", "äö"),
  HUNGARIAN("hu", "és nem hogy egy mert vagy csak kell miatt után helyett", "az van ha", "őűáéöü"),
  ROMANIAN("ro", "și şi în pentru este din sunt să că la", "de nu pe cu un se", "ăîșțşţ"),
  TURKISH("tr", "için bir ile değil olarak çünkü yerine sonra daha", "ve bu", "ığşçöü"),
  CZECH(
      "cs", "při není jsou jako protože nebo že aby kvůli místo", "se na je pro ve v z", "řěůčšžý"),
  POLISH(
      "pl",
      "się jest dla przez są że przy jako zamiast oraz tylko czy jak ale lub bo gdy",
      "nie na po od za ze w z",
      "ąćęłńśźż"),
  INDONESIAN("id", "untuk dengan tidak dari karena pada akan saat itu", "yang dan di ke ini", ""),
  VIETNAMESE("vi", "và của không là cho các được trong với khi để vì một", "", "đơư"),
  UKRAINIAN("uk", "і що це як від після щоб або чи якщо й", "та з", "іїєґ"),
  BULGARIAN("bg", "се са това като ще който която във със защото", "е", "");

  private final String code;
  final String strongWords;
  final String weakWords;
  final String letters;
  final String endings;

  Language(String code, String strongWords, String weakWords, String letters) {
    this(code, strongWords, weakWords, letters, "");
  }

  Language(String code, String strongWords, String weakWords, String letters, String endings) {
    this.endings = endings;
    this.code = code;
    this.strongWords = strongWords;
    this.weakWords = weakWords;
    this.letters = letters;
  }

  /** As in ISO 639-1. */
  public String code() {
    return code;
  }

  /** The term that a word's inflections share in this language. No other kind of term equals it. */
  public String stem(String word) {
    return Analyzer.bounded(stemPrefix() + Grammar.of(this).stem(word));
  }

  /** What every {@link #stem} starts with. */
  public String stemPrefix() {
    return "#" + code + "/";
  }
}
