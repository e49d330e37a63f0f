//go:build !linux

package process

import "errors"

// CanConfine says why [Job.Confined] cannot be used here.
func CanConfine(string) error { return errors.New("that needs Linux") }

// Confine fails, so that no program runs unconfined by mistake.
func Confine() error { return CanConfine("") }
