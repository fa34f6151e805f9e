package dev.cairn.model.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZonedDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeParserTest {
  /** A Wednesday evening, when it is already Thursday in UTC. The clocks changed on the 9th. */
  private static final ZonedDateTime NOW =
      ZonedDateTime.parse("2025-03-12T20:30:15-07:00[America/Los_Angeles]");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          what did we decide Yesterday?    | what did we decide? | 2025-03-11
          yesterday's deploy               | deploy              | 2025-03-11
          the day before yesterday         | ""                  | 2025-03-10
          notes from this morning          | notes               | 2025-03-12
          outage last night                | outage              | 2025-03-11 17:00 to 2025-03-12 06:00
          this week                        | ""                  | 2025-03-10 to 2025-03-16
          failures last  week in CI        | failures in CI      | 2025-03-03 to 2025-03-09
          over the weekend                 | ""                  | 2025-03-08 to 2025-03-09
          last month                       | ""                  | 2025-02-01 to 2025-02-28
          last quarter                     | ""                  | 2024-10-01 to 2024-12-31
          last year                        | ""                  | 2024-01-01 to 2024-12-31
          in the last week                 | ""                  | since 2025-03-05
          past 3 days                      | ""                  | since 2025-03-09
          in the last hour                 | ""                  | since 2025-03-12 19:30
          recently                         | ""                  | since 2025-02-26
          three days ago                   | ""                  | 2025-03-09
          2 weeks ago                      | ""                  | 2025-02-23 to 2025-03-01
          a couple of days ago             | ""                  | 2025-03-09 to 2025-03-11
          an hour ago                      | ""                  | 2025-03-12 18:30 to 2025-03-12 20:30
          what failed on Monday            | what failed         | 2025-03-10
          last Wednesday                   | ""                  | 2025-03-05
          since Friday                     | ""                  | since 2025-03-07
          before last week                 | ""                  | until 2025-03-02
          what did we try in May           | what did we try     | 2024-05-01 to 2024-05-31
          what broke on the 3rd of March   | what broke          | 2025-03-03
          between 3 Feb and 7 Feb          | ""                  | 2025-02-03 to 2025-02-07
          yesterday and today              | ""                  | 2025-03-11 to 2025-03-12
          decisions in 2024                | decisions           | 2024-01-01 to 2024-12-31
          ¿qué decidimos ayer?             | ¿qué decidimos?     | 2025-03-11
          Fehler letzte Woche              | Fehler              | 2025-03-03 to 2025-03-09
          qu'avons-nous fait hier          | qu'avons-nous fait  | 2025-03-11
          Миграции 3 дня назад             | Миграции            | 2025-03-09
          """)
  void aQuestionNamesItsTime(String question, String rest, String span) {
    TimePhrase phrase = TimeParser.find(question, () -> NOW).orElseThrow();

    assertThat(phrase.span().describe(NOW.getZone())).isEqualTo(span);
    assertThat(phrase.rest()).isEqualTo(rest);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "date.today() is naive",
        "--yesterday or last_week",
        "the word \"yesterday\"",
        "can we deploy on Friday?",
        "no deploys on Fridays",
        "it failed and may fail again",
        "keys of 2048 bits",
        "since 30 February",
        "the last commit",
        "warum ist hier ein Fehler"
      })
  void otherWordsAreNoTime(String question) {
    assertThat(TimeParser.find(question, () -> NOW)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          yesterday            |            | since 2025-03-11
          7d                   |            | since 2025-03-05
          2 weeks              |            | since 2025-02-26
          3mo                  | 1 week ago | 2024-12-12 to 2025-03-05
          36h                  | now        | 2025-03-11 08:30 to 2025-03-12 20:30
          Monday               | Monday     | 2025-03-10
          last week            | last week  | 2025-03-03 to 2025-03-09
          2024                 | 2025-01    | 2024-01-01 to 2025-01-31
          2025/3/1             | 5.3.2025   | 2025-03-01 to 2025-03-05
                               | 2025-03-05 | until 2025-03-05
          2025-03-05 10:15     |            | since 2025-03-05 10:15
          2025-03-05T10:15:00Z |            | since 2025-03-05 02:15
          gestern              |            | since 2025-03-11
          """)
  void boundsIncludeTheDaysThatTheyName(String since, String until, String span) {
    assertThat(TimeBounds.between(since, until, NOW).describe(NOW.getZone())).isEqualTo(span);
  }

  @Test
  void aDayIsThatOfTheZone() {
    assertThat(TimeBounds.between("2025-03-09", "2025-03-09", NOW))
        .isEqualTo(
            new TimeSpan(
                Instant.parse("2025-03-09T08:00:00Z"), Instant.parse("2025-03-10T07:00:00Z")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"soon", "3m", "01/02/2025", "2025-02-30", "2025-13"})
  void aBoundThatIsNoTimeOrCouldBeTwoIsRefused(String until) {
    assertThatThrownBy(() -> TimeBounds.between(null, until, NOW))
        .hasMessageStartingWith("until must be a time")
        .hasMessageContaining(until);
  }
}
