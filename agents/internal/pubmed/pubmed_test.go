package pubmed_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/islet/islet/agents/internal/pubmed"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/store/storetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The papers are made up.
func paper(id int, title, extra string) string {
	return fmt.Sprintf(`<PubmedArticle><MedlineCitation><PMID Version="1">%d</PMID><Article>
		<Journal><JournalIssue><PubDate><MedlineDate>2019 Nov-Dec</MedlineDate></PubDate></JournalIssue><ISOAbbreviation>J Test Diabetes</ISOAbbreviation></Journal>
		<ArticleTitle>%s</ArticleTitle><AuthorList><Author><LastName>Müller</LastName></Author><Author><LastName>Doe</LastName></Author></AuthorList>
		</Article>%s</MedlineCitation></PubmedArticle>`, id, title, extra)
}

const retracted = `<Article><PublicationTypeList><PublicationType>Retracted Publication</PublicationType></PublicationTypeList></Article>`

var papers = []string{
	paper(1, "Sleep and glucose.", retracted),
	paper(2, "Bolusing 20 minutes before a meal is best.", ""),
	paper(3, "Sleep in children.", `<CommentsCorrectionsList><CommentsCorrections RefType="ExpressionOfConcernIn"><PMID>77</PMID></CommentsCorrections></CommentsCorrectionsList>`),
	paper(4, "RETRACTED: Sleep in adults.", ""),
	paper(6, "Sleep duration and HbA<sub>1c</sub> in\n <i>type 1</i> diabetes: a cohort study.", ""),
	paper(7, "You should eat 15 g of carbs before bed.", ""),
	paper(8, "Sleep in older adults.", ""),
	paper(99, "A paper that was not asked for.", ""),
}

// ncbi has papers on sleep alone.
type ncbi struct {
	sync.Mutex
	queries []string
	times   []time.Time
	trouble func(http.ResponseWriter, *http.Request) bool
}

func (n *ncbi) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	n.Lock()
	defer n.Unlock()
	n.queries, n.times = append(n.queries, r.Host+r.URL.String()), append(n.times, time.Now())
	switch {
	case n.trouble != nil && n.trouble(w, r):
	case strings.HasSuffix(r.URL.Path, "efetch.fcgi"):
		fmt.Fprint(w, `<?xml version="1.0" ?><!DOCTYPE PubmedArticleSet><PubmedArticleSet>`+strings.Join(papers, "")+`</PubmedArticleSet>`)
	case strings.HasPrefix(r.FormValue("term"), "(sleep"):
		fmt.Fprint(w, `{"esearchresult":{"count":"8","idlist":["1","2","3","4","5","8","6","7"]}}`)
	default:
		fmt.Fprint(w, `{"esearchresult":{"count":"0","idlist":[]}}`)
	}
}

func open(t *testing.T, n *ncbi, batch record.Batch) (*store.Store, *store.Scope) {
	t.Helper()
	s := storetest.OpenWith(t, store.Config{URL: storetest.URL(t), DataDir: t.TempDir(), Detour: storetest.Detour(t, n)})
	return s, storetest.Person(t, s, time.UTC, batch)
}

func TestTheLibraryIsFetchedOnlyOnceSomeoneWantsIt(t *testing.T) {
	const pace = 3 * time.Millisecond
	n, ctx := &ncbi{}, t.Context()
	s, data := open(t, n, record.Batch{})
	if must(0, pubmed.Refresh(ctx, s, pace)); len(n.queries) > 0 {
		t.Fatalf("while it was off, PubMed got %v", n.queries)
	}

	must(0, data.SetLiterature(ctx, true))
	began := time.Now()
	var replicas sync.WaitGroup
	for range 2 {
		replicas.Go(func() { must(0, pubmed.Refresh(ctx, s, pace)) })
	}
	replicas.Wait()
	must(0, pubmed.Refresh(ctx, s, pace))
	if want := len(casefile.ResearchTopics()) + 1; len(n.queries) != want {
		t.Fatalf("PubMed got %d requests, want %d", len(n.queries), want)
	}
	for i, at := range n.times {
		if at.Sub(began) < time.Duration(i)*pace {
			t.Errorf("request %d came after only %v", i, at.Sub(began))
		}
	}

	cite := func(id int, title string) casefile.Citation {
		return casefile.Citation{PMID: id, Topic: "sleep", Title: title, Authors: "Müller et al.", Journal: "J Test Diabetes", Year: 2019}
	}
	want := []casefile.Citation{cite(8, "Sleep in older adults."), cite(6, "Sleep duration and HbA1c in type 1 diabetes: a cohort study."), cite(2, "")}
	if diff := cmp.Diff(want, must(data.Library(ctx)).On(string(casefile.ShortSleep))); diff != "" {
		t.Error(diff)
	}
	if others := must(storetest.Person(t, s, time.UTC, record.Batch{}).Library(ctx)); len(others) > 0 {
		t.Errorf("someone who left it off has %v", others)
	}
}

func TestPubMedHearsTheSameWhoeverAsks(t *testing.T) {
	var heard [2]ncbi
	for i, events := range [][]record.Event{nil, {{Kind: record.Meal, At: time.Now(), Text: "pizza", Source: "test"}}} {
		s, data := open(t, &heard[i], record.Batch{Events: events})
		must(0, data.SetLiterature(t.Context(), true))
		must(0, pubmed.Refresh(t.Context(), s, 0))
	}
	if diff := cmp.Diff(heard[0].queries, heard[1].queries); diff != "" || len(heard[0].queries) == 0 {
		t.Errorf("the requests differ, or there are none: %s", diff)
	}
}

func TestAFailureIsExplainedAndNotRepeated(t *testing.T) {
	n := &ncbi{}
	s, data := open(t, n, record.Batch{})
	must(0, data.SetLiterature(t.Context(), true))
	for _, tc := range []struct {
		status     int
		body, want string
	}{
		{http.StatusTooManyRequests, `{"error":"API rate limit exceeded","api-key":"203.0.113.7"}`, "too many requests"},
		{http.StatusInternalServerError, "<html>", "HTTP 500"},
		{http.StatusOK, `{"esearchresult":{"ERROR":"Search Backend failed","idlist":[]}}`, "cannot read"},
		{http.StatusOK, "{\"esearchresult\":{\"ERROR\":\"a raw\nnewline\"}}", "cannot read"},
	} {
		n.trouble = func(w http.ResponseWriter, _ *http.Request) bool {
			w.WriteHeader(tc.status)
			fmt.Fprint(w, tc.body)
			return true
		}
		must(0, pubmed.Refresh(t.Context(), s, 0))
		asked := len(n.queries)
		must(0, pubmed.Refresh(t.Context(), s, 0))
		_, problem, err := data.LiteratureState(t.Context())
		if err != nil || !strings.Contains(problem, tc.want) || strings.Contains(problem, "203.") || len(n.queries) != asked || len(must(data.Library(t.Context()))) > 0 {
			t.Errorf("after %s it says %q, %v, and asked %d times more", tc.body, problem, err, len(n.queries)-asked)
		}
		must(0, s.EndLiteratureTurn(t.Context(), "", 0))
	}
}
