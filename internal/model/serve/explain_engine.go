package serve

import (
	"fmt"
	"math"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
)

var (
	codeEngineSeqs    = codes.New("engine-seqs", diagnose.Blocks, "Requests waited in vLLM, at max_num_seqs.")
	codeEnginePrompts = codes.New("engine-prompts", diagnose.Blocks, "Requests waited in vLLM, behind other prompts.")
	codeEngineCache   = codes.New("engine-cache", diagnose.Blocks, "Requests waited in vLLM, for room in the KV cache.")
	codeEngineSteps   = codes.New("engine-steps", diagnose.Blocks, "An engine's own steps took the time.")
)

var queueCodes = map[view.BottleneckKind]diagnose.Code{
	view.ConcurrencyLimit: codeBottleneckLimit,
	view.EngineSeqs:       codeEngineSeqs, view.EnginePrompts: codeEnginePrompts, view.EngineCache: codeEngineCache,
}

// queueOf says where requests waited in a bottleneck's worst second.
func queueOf(b view.Bottleneck) string {
	replicas := diagnose.Counted(b.Worst.Replicas, "replica")
	switch b.Worst.Kind {
	case view.EngineSeqs:
		return fmt.Sprintf("in %s at max_num_seqs %d", replicas, b.Limits.MaxSeqs)
	case view.EngineCache:
		return fmt.Sprintf("in %s for room in a KV cache of %d tokens", replicas, b.Limits.KVCacheTokens)
	case view.EnginePrompts:
		return fmt.Sprintf("in %s behind other prompts, of which a step computes %d tokens", replicas, b.Limits.MaxBatchedTokens)
	default:
		return fmt.Sprintf("in routers for %s at max_ongoing_requests %d", replicas, b.MaxOngoing)
	}
}

// meanwhile says what kept the replicas that ran from taking up the load, while others were on their way.
func meanwhile(q *diagnose.Inquiry, b view.Bottleneck) {
	code, queued := queueCodes[b.Worst.Kind]
	if !queued || b.Worst.Replicas == 0 {
		return
	}
	q.Add(code, "meanwhile up to %s waited %s", diagnose.Counted(int(math.Ceil(b.Worst.Requests)), "request"), queueOf(b))
	if b.Worst.Kind == view.ConcurrencyLimit && b.MaxOngoing < b.Limits.MaxSeqs {
		q.Mend(in(b.Deployment, moreOngoing))
	}
}

// engineSteps explains a time that no queue accounts for: that for each token, or else for the first.
func engineSteps(q *diagnose.Inquiry, load *view.Load, perToken bool) {
	use := load.Engines
	sharing := (use.Batches + use.Requests/2) / use.Requests
	if !perToken {
		q.Add(codeEngineSteps, "no queue formed: the time is that of the engine's own steps in %s, for prompts of up to %d tokens "+
			"and %s at once", use.Deployment, use.LongestPrompt, diagnose.Counted(sharing, "request"))
		q.Mend(in(use.Deployment, moreReplicas, higherMaximum, growSooner))
		return
	}
	preempted := ""
	if use.Preempted > 0 {
		preempted = fmt.Sprintf("; %d of %s lost their place in a full KV cache, and began again", use.Preempted,
			diagnose.Counted(use.Requests, "request"))
	}
	q.Add(codeEngineSteps, "each token takes a step of the engine in %s, which had about %s in it, and others' prompts%s",
		use.Deployment, diagnose.Counted(sharing, "request"), preempted)
	if sharing > 1 {
		q.Mend(in(use.Deployment, fewerOngoing, moreReplicas, higherMaximum, growSooner))
	}
}
