package files_test

import (
	"testing"

	"ampstat/shellast/internal/modeltest"
)

func TestEffects(t *testing.T) { modeltest.Effects(t, "testdata/effects.txtar") }

func TestAgainstRealPrograms(t *testing.T) { modeltest.Confirm(t, "testdata/confirm.txtar") }
