package spec_test

import (
	"testing"

	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
)

func TestMain(m *testing.M) {
	spec.TestKinds = all.Kinds
	m.Run()
}
