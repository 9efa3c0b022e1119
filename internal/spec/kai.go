package spec

import "time"

// KAI holds that scheduler's settings.
type KAI struct {
	// StalenessGracePeriod is how long a gang may run below its minimum before the rest of it is evicted.
	StalenessGracePeriod time.Duration `json:"stalenessGracePeriod"`
}

func (k *KAI) SetDefaults() { k.StalenessGracePeriod = time.Minute }

// KAISettings are the stated ones, or the defaults.
func (e *Environment) KAISettings() KAI {
	if e.KAI != nil {
		return *e.KAI
	}
	var k KAI
	k.SetDefaults()
	return k
}

// UseKAI starts KAI.
func (e *Environment) UseKAI() { e.KAI = new(e.KAISettings()) }
