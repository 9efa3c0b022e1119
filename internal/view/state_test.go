package view

import (
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
)

func TestALoopMeetsEachObjectOnceWhateverItAddsAndRemoves(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var s State
		var made, met []*Job
		add := func() {
			job := &Job{Meta: Meta{Key: Key{DefaultNamespace, strconv.Itoa(len(made))}, Unique: rapid.Bool().Draw(t, "unique")}}
			made = append(made, job)
			s.Add(job)
		}
		for range rapid.IntRange(1, 12).Draw(t, "jobs") {
			add()
		}
		for job := range All[*Job](&s) {
			next := slices.IndexFunc(made, func(j *Job) bool { return !j.Gone && !slices.Contains(met, j) })
			if job != made[next] {
				t.Fatalf("the loop meets %s, not %s", job.Name, made[next].Name)
			}
			met = append(met, job)
			for range rapid.IntRange(0, 3).Draw(t, "changes") {
				switch other := rapid.SampledFrom(made).Draw(t, "other"); {
				case rapid.IntRange(0, 3).Draw(t, "what") == 0:
					add()
				case rapid.Bool().Draw(t, "find"):
					if found := Get[*Job](&s, other.Key); (found == other) == other.Gone {
						t.Fatalf("%s is found as %v", other.Name, found)
					}
				case !other.Gone:
					s.Remove(other)
				}
			}
		}
		left := slices.DeleteFunc(made, func(j *Job) bool { return j.Gone })
		if slices.ContainsFunc(left, func(j *Job) bool { return !slices.Contains(met, j) }) || Count[*Job](&s) != len(left) {
			t.Fatalf("%d are left, %d counted and %d met", len(left), Count[*Job](&s), len(met))
		}
	})
}

func TestNotesAreKeptApartByType(t *testing.T) {
	pod, number := &Pod{}, new(7)
	SetNote(pod, new("a"))
	SetNote(pod, new(int8(1)))
	SetNote(pod, new(int16(1)))
	SetNote(pod, new(int32(1)))
	SetNote(pod, new(int64(1)))
	SetNote(pod, new(1))
	SetNote[string](pod, nil)
	SetNote(pod, number)
	if NoteOf[int](pod) != number || NoteOf[string](pod) != nil || *NoteOf[int64](pod) != 1 || NoteOf[int](Copy(pod)) != nil {
		t.Errorf("the notes are %+v", pod.notes)
	}
	SetNote[int](pod, nil)
	if NoteOf[int](pod) != nil {
		t.Error("a note that was replaced has come back")
	}
}
