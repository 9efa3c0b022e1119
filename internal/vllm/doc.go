// Package vllm is a vLLM engine as its scheduler runs it, and the fit of a step's time to a user's own measurements.
package vllm
