package dev.cairn.store.search;

import static dev.cairn.store.search.SearchFixture.note;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.model.Memory;
import dev.cairn.store.sql.StateTable;
import dev.cairn.store.sql.Tables;
import dev.cairn.store.sql.TermIndex;
import dev.cairn.store.sql.TestStore;
import dev.cairn.testing.OnBothDatabases;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Words that English rules misread: those of other languages, and versions. */
class LanguagesAndVersionsTest {
  private SearchFixture fixture;

  @BeforeEach
  void open(@TempDir Path directory) {
    fixture = new SearchFixture(directory);
  }

  @AfterEach
  void close() {
    fixture.close();
  }

  @OnBothDatabases
  void anInflectedFormFindsItsWord() {
    Map<String, String> byQuery =
        Map.ofEntries(
            Map.entry("миграция", "Миграции запускаются при старте"),
            Map.entry("ошибок", "Ошибка в отчёте"),
            Map.entry("залежність", "Оновлення залежностей"),
            Map.entry("χρήστης", "Οι χρήστες συνδέονται"),
            Map.entry("desplegar", "Desplegamos los martes por la tarde"),
            Map.entry("estado", "El estado se guarda en la cola"),
            Map.entry("Buch", "Die Bücher werden nachts importiert"),
            Map.entry("Zahlungen", "Zahlung fehlgeschlagen"),
            Map.entry("journal", "Les journaux sont dans le dossier temporaire"),
            Map.entry("fattura", "Le fatture sono firmate"),
            Map.entry("bazy", "Kopia jest w bazie, a baza w chmurze"),
            Map.entry("uprawnienie", "Uprawnienia administratora"),
            Map.entry("tietokanta", "Tietokannassa ei ole indeksiä"),
            Map.entry("dosya", "Dosyalar için bir sınır var"));
    byQuery.values().forEach(fixture::save);

    byQuery.forEach(
        (query, title) ->
            assertThat(fixture.titles(query, SearchMode.KEYWORD)).as(query).containsExactly(title));
  }

  @OnBothDatabases
  void aStemThatALaterMemoryBringsIsFound() {
    fixture.save("Die Zahlung wird nachts geprüft");
    assertThat(fixture.titles("Buch", SearchMode.KEYWORD)).isEmpty();

    fixture.save("Die Bücher werden nachts importiert");

    assertThat(fixture.titles("Buch", SearchMode.KEYWORD))
        .containsExactly("Die Bücher werden nachts importiert");
  }

  @Test
  void aStemOfAnotherLanguageFindsNothingEnglish() {
    fixture.save("Los precios se redondean al final");
    fixture.save("The list is sorted");
    fixture.save("Listo means ready");

    assertThat(fixture.titles("listo", SearchMode.KEYWORD)).containsExactly("Listo means ready");
  }

  @Test
  void theModelHasNoSayOnAMemoryInAnotherLanguage() {
    String sessions = "Las sesiones se guardan en Redis";
    fixture.save(sessions);
    fixture.save("Los importes se calculan en céntimos");

    assertThat(fixture.titles("sesiones redis", SearchMode.HYBRID)).containsExactly(sessions);
    assertThat(fixture.titles("cambiar colores", SearchMode.HYBRID)).isEmpty();
  }

  @Test
  void oneSharedWordDoesNotLiftAMemoryInAnotherLanguageAboveEnglishOnes() {
    String english = "The page hangs while JavaScript runs";
    fixture.save("Das Script für die Rechnungen wird nachts gestartet");
    fixture.save(english);

    assertThat(fixture.titles("browser script freezes", SearchMode.HYBRID))
        .first()
        .isEqualTo(english);
  }

  @Test
  void theExactVersionLeads() {
    String inBody = "Uploads hang behind the proxy";
    fixture.save("Released v1.0.21");
    fixture.save(note(inBody).body("It began when we moved to okhttp-4.9.12.jar, last spring."));
    fixture.save("Python 3.11.4 is on the build machines");
    List.of("Released v1.21.0", "Changes in 21.0.1", "4.12.9", "Python 11.3", "Tagged 2.0.0-rc1")
        .forEach(fixture::save);
    fixture.save("The upgrade guide for 2.0.0 is written");

    Map<String, String> byQuery =
        Map.of(
            "1.0.21", "Released v1.0.21",
            "what changed in 1.0.21?", "Released v1.0.21",
            "1.21.0", "Released v1.21.0",
            "v4.9.12", inBody,
            "3.11", "Python 3.11.4 is on the build machines",
            "2.0.0", "The upgrade guide for 2.0.0 is written");
    for (SearchMode mode : List.of(SearchMode.HYBRID, SearchMode.KEYWORD)) {
      byQuery.forEach(
          (query, title) ->
              assertThat(fixture.titles(query, mode)).as(query).first().isEqualTo(title));
    }
  }

  @OnBothDatabases
  void theSchemaStepHasEveryMemoryIndexedAgain() {
    List<Memory> saved =
        fixture.saveAll(TestStore.APP, IntStream.range(0, 501).mapToObj(i -> "Базы " + i).toList());
    fixture
        .store
        .database()
        .note(
            sql -> {
              for (Memory memory : List.of(saved.get(0), saved.get(500))) {
                TermIndex.Document unstemmed =
                    new TermIndex.Document(
                        memory.number(),
                        Map.of("базы", 3),
                        3,
                        Set.of("базы"),
                        Passages.key(memory));
                fixture.store.database().termIndex().put(sql, unstemmed);
              }
              sql.script(Tables.script("languages.sql"));
            });

    IndexUpgrade.finish(fixture.store.database(), fixture.engine.keywordIndex());

    assertThat(fixture.find("база", SearchMode.KEYWORD).total()).isEqualTo(501);
    assertThat(
            fixture
                .store
                .database()
                .read(sql -> StateTable.get(sql, IndexUpgrade.CURSOR))
                .isEmpty())
        .isTrue();
  }
}
