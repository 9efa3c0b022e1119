package metrics

// Severity ranks a finding.
type Severity string

// An Error cannot work, a Warning may not work as meant, and a Note only informs.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Finding is one thing that a user should know about an object or a file.
type Finding struct {
	Severity Severity `json:"severity"`
	Rule     string   `json:"rule"`
	Object   string   `json:"object"`
	// Field is the path of the field that it is about, where that is known.
	Field string `json:"field,omitempty"`
	// Message says what will really happen.
	Message string `json:"message"`
	// Quote is a controller's own message, word for word.
	Quote string `json:"quote,omitempty"`
	Mend  string `json:"mend,omitempty"`
	File  string `json:"file"`
	Line  int    `json:"line"`
}
