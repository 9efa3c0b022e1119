package expect

import (
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func TestLoopsAreBounded(t *testing.T) {
	for depth, wantLimit := range map[int]bool{4: false, 12: true} {
		text := strings.Repeat("[0,1,2,3,4,5,6,7,8,9].all(x, ", depth) + "pods.pending == 0" + strings.Repeat(")", depth)
		if wantLimit {
			text = strings.Replace(text, "pods.pending == 0", "true", 1)
		}
		expression, err := Compile(spec.Expression{Text: text}, nil)
		if err != nil {
			t.Fatal(err)
		}
		holds, err := expression.Holds(&view.State{})
		if limited := err != nil && strings.Contains(err.Error(), "past the limit"); limited != wantLimit || holds == wantLimit {
			t.Errorf("%d nested loops: holds %v, error %v", depth, holds, err)
		}
	}
}
