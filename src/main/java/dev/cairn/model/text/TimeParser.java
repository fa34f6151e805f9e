package dev.cairn.model.text;

import static java.time.temporal.TemporalAdjusters.previous;
import static java.time.temporal.TemporalAdjusters.previousOrSame;
import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads times as people say them of the past: "yesterday", "last week", "three days ago", "on
 * Monday", "since March". Days are those of the given zone, and weeks start on Monday.
 */
public final class TimeParser {
  /** A longer text is no question, and its times are those of a log or a story. */
  private static final int MAX_QUESTION_LENGTH = 300;

  private static final int RECENT_DAYS = 14;

  /** How many "a few" are at most. */
  private static final int A_FEW = 6;

  private static final List<String> NUMBERS =
      List.of("one two three four five six seven eight nine ten eleven twelve".split(" ", -1));
  private static final List<String> MONTHS =
      List.of("jan feb mar apr may jun jul aug sep oct nov dec".split(" ", -1));

  private static final String COUNT =
      "\\d{1,3}|(?:a )?couple(?: of)?|(?:a )?few|several|an?|" + String.join("|", NUMBERS);
  private static final String UNIT = "minute|hour|day|week|month|year";
  private static final String ORDINAL = "(?:st|nd|rd|th)?";

  /** A date in digits has no time of day, which marks a pasted log rather than a question. */
  private static final String DATE =
      "(?<iso>\\d{4}-\\d\\d-\\d\\d)(?! \\d\\d:)"
          + "|(?:(?:the )?(?<dayBefore>\\d\\d?)"
          + ORDINAL
          + " (?:of )?)?(?<month>january|february|march|april|june|july|august|september|october"
          + "|november|december|sept|"
          + String.join("|", MONTHS)
          + ")(?:\\.(?= \\d))?(?: (?<dayAfter>\\d\\d?)"
          + ORDINAL
          + ")?(?:,? (?<year>\\d{4}))?";

  private static final String TIME =
      String.join(
          "|",
          "(?<twoDaysBack>(?:the )?day before yesterday)",
          "(?<yesterday>yesterday(?: morning| afternoon| evening)?)",
          "(?<lastNight>last night)",
          "(?<today>(?:earlier )?today|tonight|this (?:morning|afternoon|evening))",
          "(?<recently>recently|lately|the other day)",
          "(?:earlier )?(?<which>this|last|(?:the )?previous|the(?= weekend))"
              + " (?<calendar>weekend|week|month|quarter|year)",
          "(?:the )?(?:last|past) (?:(?<length>" + COUNT + ") )?(?<lengthUnit>" + UNIT + ")s?",
          "(?<distance>" + COUNT + ") (?<distanceUnit>" + UNIT + ")s? ago",
          "(?<latest>last )?(?:(?<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day)|"
              + DATE
              + ")",
          "(?<wholeYear>20\\d\\d)");

  /** Not within a name, a flag, a path, a call or quotation marks, as in {@code date.today()}. */
  static final String WORD_START = "(?<![\\p{L}\\p{N}_./`'\"$-])";

  static final String WORD_END = "(?![\\p{L}\\p{N}_(/`\"-]|\\.[\\p{L}\\p{N}])";

  private static final Pattern PHRASE =
      ignoringCase(
          WORD_START
              + "(?:(?<preposition>since|after|before|until|between|from|in|on|during|over|within)"
              + " )?(?:"
              + TIME
              + ")(?:['’]s)?"
              + WORD_END);

  private static final Pattern RANGE_JOINT = ignoringCase(" (?:and|to|until|through) ");
  private static final Pattern PAST_TENSE =
      ignoringCase("\\b(?:did|was|were|had|went|broke|made|\\p{L}{2,}[^e\\W]ed)\\b");

  private final ZonedDateTime now;
  private final LocalDate today;

  /** In a question, "two weeks ago" may be ten days or seventeen. As a bound it is fourteen. */
  private final boolean approximate;

  private TimeParser(ZonedDateTime now, boolean approximate) {
    // Equal spans let a second page, or the same question again, use what the first has read.
    this.now = now.truncatedTo(ChronoUnit.MINUTES);
    this.today = now.toLocalDate();
    this.approximate = approximate;
  }

  /** The first time that a question names. */
  public static Optional<TimePhrase> find(String question, Supplier<ZonedDateTime> now) {
    if (question.length() > MAX_QUESTION_LENGTH) {
      return Optional.empty();
    }
    String text = question.strip().replaceAll("\\s+", " ");
    for (Matcher phrase = PHRASE.matcher(text); phrase.find(); ) {
      TimeParser parser = new TimeParser(now.get(), true);
      TimeSpan span = namesTime(phrase, text) ? parser.span(phrase) : null;
      if (span != null) {
        return Optional.of(parser.phrase(text, phrase, span));
      }
    }
    return ForeignTimes.find(text)
        .flatMap(
            foreign ->
                find(foreign.english(), now)
                    .map(read -> cut(text, foreign.start(), foreign.end(), read.span(), false)));
  }

  /** Reads a text that is nothing but a time. */
  static Optional<TimeSpan> parse(String text, ZonedDateTime now) {
    Matcher phrase =
        PHRASE.matcher(ForeignTimes.find(text).map(foreign -> foreign.in(text)).orElse(text));
    return Optional.ofNullable(phrase.matches() ? new TimeParser(now, false).span(phrase) : null);
  }

  /** The first day or month that a text of any length names with its year, in UTC. */
  public static Optional<TimeSpan> findDate(String text) {
    TimeParser parser = new TimeParser(Instant.EPOCH.atZone(ZoneOffset.UTC), false);
    for (Matcher phrase = PHRASE.matcher(text); phrase.find(); ) {
      if (phrase.group("iso") != null || phrase.group("year") != null) {
        return Optional.ofNullable(parser.span(phrase));
      }
    }
    return Optional.empty();
  }

  /** "May" is mostly a verb and 2048 a number, and "can we deploy on Friday?" looks ahead. */
  private static boolean namesTime(Matcher phrase, String text) {
    boolean bareName = phrase.group("weekday") != null || phrase.group("month") != null;
    String preposition = lower(phrase, "preposition");
    if (phrase.group("wholeYear") != null) {
      return !preposition.isEmpty();
    }
    if (!bareName || isDated(phrase) || phrase.group("latest") != null) {
      return true;
    }
    boolean plainlyADay = phrase.group("weekday") != null || dayOfMonth(phrase) != null;
    return preposition.matches("since|between|from")
        || ((plainlyADay || !preposition.isEmpty()) && PAST_TENSE.matcher(text).find());
  }

  private TimePhrase phrase(String text, Matcher first, TimeSpan span) {
    String preposition = lower(first, "preposition");
    Matcher joint = RANGE_JOINT.matcher(text).region(first.end(), text.length());
    Matcher second = PHRASE.matcher(text);
    if (joint.lookingAt() && second.region(joint.end(), text.length()).lookingAt()) {
      TimeSpan other = span(second);
      if (other != null) {
        TimeSpan both =
            new TimeSpan(
                span.start().isBefore(other.start()) ? span.start() : other.start(),
                span.end().isAfter(other.end()) ? span.end() : other.end());
        return cut(text, first.start(), second.end(), both, false);
      }
    }
    TimeSpan meant =
        switch (preposition) {
          case "since", "after" -> span.withOpenEnd();
          case "until" -> span.withOpenStart();
          // What happened before a date is often written down on it.
          case "before" ->
              isDated(first)
                  ? span.withOpenStart()
                  : new TimeSpan(TimeSpan.ALWAYS.start(), span.start());
          default -> span;
        };
    return cut(text, first.start(), first.end(), meant, isDated(first));
  }

  private static TimePhrase cut(String text, int start, int end, TimeSpan span, boolean dated) {
    String rest = text.substring(0, start).stripTrailing() + text.substring(end);
    return new TimePhrase(text.substring(start, end), span, rest.strip(), dated);
  }

  /** Null for a date that no calendar has. */
  private @Nullable TimeSpan span(Matcher phrase) {
    if (phrase.group("twoDaysBack") != null) {
      return day(today.minusDays(2));
    } else if (phrase.group("yesterday") != null) {
      return day(today.minusDays(1));
    } else if (phrase.group("lastNight") != null) {
      ZonedDateTime midnight = today.atStartOfDay(zone());
      return new TimeSpan(midnight.minusHours(7).toInstant(), midnight.plusHours(6).toInstant());
    } else if (phrase.group("today") != null) {
      return day(today);
    } else if (phrase.group("recently") != null) {
      return back(RECENT_DAYS, ChronoUnit.DAYS).withOpenEnd();
    } else if (phrase.group("calendar") != null) {
      return calendar(lower(phrase, "calendar"), lower(phrase, "which").equals("this") ? 0 : 1);
    } else if (phrase.group("lengthUnit") != null) {
      return back(count(lower(phrase, "length")), unit(phrase, "lengthUnit")).withOpenEnd();
    } else if (phrase.group("distanceUnit") != null) {
      return ago(lower(phrase, "distance"), unit(phrase, "distanceUnit"));
    } else if (phrase.group("weekday") != null) {
      DayOfWeek weekday = DayOfWeek.valueOf(phrase.group("weekday").toUpperCase(Locale.ROOT));
      return day(today.with(previous(weekday)));
    } else if (phrase.group("wholeYear") != null) {
      return months(YearMonth.of(Integer.parseInt(phrase.group("wholeYear")), 1), 12);
    }
    try {
      return date(phrase);
    } catch (DateTimeException noSuchDate) {
      return null;
    }
  }

  private TimeSpan calendar(String unit, int back) {
    LocalDate monday = today.with(previousOrSame(DayOfWeek.MONDAY));
    return switch (unit) {
      case "week" -> days(monday.minusWeeks(back), 7);
      case "weekend" ->
          days(back == 0 ? today.with(previousOrSame(DayOfWeek.SATURDAY)) : monday.minusDays(2), 2);
      case "month" -> months(YearMonth.from(today).minusMonths(back), 1);
      case "quarter" ->
          months(YearMonth.from(today.with(IsoFields.DAY_OF_QUARTER, 1)).minusMonths(3L * back), 3);
      default -> months(YearMonth.of(today.getYear() - back, 1), 12);
    };
  }

  private TimeSpan ago(String distance, ChronoUnit unit) {
    TimeSpan exact = back(count(distance), unit);
    if (!approximate) {
      return exact;
    }
    if (distance.matches(".*(couple|few|several).*")) {
      return new TimeSpan(exact.start(), back(1, unit).end());
    }
    long slack = unit.getDuration().dividedBy(2).toDays();
    return unit.isTimeBased()
        ? new TimeSpan(exact.start().minus(1, unit), exact.end().plus(1, unit))
        : days(LocalDate.ofInstant(exact.start(), zone()).minusDays(slack), 2 * slack + 1);
  }

  /** The moment so many minutes or hours back, or else the whole day. */
  private TimeSpan back(int count, ChronoUnit unit) {
    ZonedDateTime then = now.minus(count, unit);
    return unit.isTimeBased()
        ? new TimeSpan(then.toInstant(), then.toInstant())
        : day(then.toLocalDate());
  }

  /** Without a year, the latest that has begun. */
  private TimeSpan date(Matcher phrase) {
    if (phrase.group("iso") != null) {
      return day(LocalDate.parse(phrase.group("iso")));
    }
    String dayOfMonth = dayOfMonth(phrase);
    int day = dayOfMonth == null ? 1 : Integer.parseInt(dayOfMonth);
    String year = phrase.group("year");
    LocalDate date =
        LocalDate.of(
            year == null ? today.getYear() : Integer.parseInt(year),
            MONTHS.indexOf(lower(phrase, "month").substring(0, 3)) + 1,
            day);
    if (year == null && date.isAfter(today)) {
      date = date.minusYears(1);
    }
    return dayOfMonth == null ? months(YearMonth.from(date), 1) : day(date);
  }

  private TimeSpan day(LocalDate date) {
    return days(date, 1);
  }

  private TimeSpan days(LocalDate first, long count) {
    return TimeSpan.ofDays(first, first.plusDays(count - 1), zone());
  }

  private TimeSpan months(YearMonth first, int count) {
    return TimeSpan.ofDays(first.atDay(1), first.plusMonths(count - 1).atEndOfMonth(), zone());
  }

  private ZoneId zone() {
    return now.getZone();
  }

  private static boolean isDated(Matcher phrase) {
    return phrase.group("iso") != null
        || phrase.group("year") != null
        || phrase.group("wholeYear") != null;
  }

  private static @Nullable String dayOfMonth(Matcher phrase) {
    String before = phrase.group("dayBefore");
    return before != null ? before : phrase.group("dayAfter");
  }

  private static int count(String words) {
    if (words.contains("couple")) {
      return 3;
    } else if (words.contains("few") || words.equals("several")) {
      return A_FEW;
    }
    return words.matches("\\d+")
        ? Integer.parseInt(words)
        : Math.max(0, NUMBERS.indexOf(words)) + 1;
  }

  private static ChronoUnit unit(Matcher phrase, String group) {
    return ChronoUnit.valueOf(phrase.group(group).toUpperCase(Locale.ROOT) + "S");
  }

  /** Empty for a group that took no part. */
  private static String lower(Matcher phrase, String group) {
    return requireNonNullElse(phrase.group(group), "").toLowerCase(Locale.ROOT);
  }

  private static Pattern ignoringCase(String pattern) {
    return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
  }
}
