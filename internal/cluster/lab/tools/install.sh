#!/bin/sh
# Installs the programs of `raysim run --target lab`, each into a folder named
# for its version. A folder that is complete is left alone.
#
#   install.sh                  the pinned versions
#   install.sh ray              Ray, for --lab-ray
#   install.sh volcano          Volcano
#   install.sh scale-up         Cluster Autoscaler's scale-up
#   install.sh karpenter        Karpenter, with the kwok provider
#   install.sh kai              KAI Scheduler
#   install.sh kubernetes       the Kubernetes that has gangs of its own
#   install.sh argo-cd          Argo CD
#   install.sh flux             Flux's kustomize-controller
#   install.sh kube-state-metrics
#   install.sh armada           Armada's simulator, which `make bench` races
#   install.sh kuberay 1.7.0    one more KubeRay or Kueue, for scenarios that name it
set -eu

KUBERNETES=1.34.3
ETCD=3.4.16
RAY=2.52.1
ARGO_CD=3.4.3

tools=$(cd "$(dirname "$0")" && pwd)
case $(uname) in
Darwin) cache=$HOME/Library/Caches ;;
*) cache=${XDG_CACHE_HOME:-$HOME/.cache} ;;
esac
home=${RAYSIM_LAB:-$cache/raysim/lab}

need() {
	command -v "$1" >/dev/null && return
	echo "make lab needs $1: see $2" >&2
	exit 1
}

# begin FOLDER [PACKAGES] sets $dir, and fails if there is nothing left to do in it.
begin() {
	dir=$home/$1
	[ -e "$dir/.complete" ] && [ "$(cat "$dir/.complete")" = "${2:-}" ] && return 1
	echo "installing $dir" >&2
	rm -rf "$dir"
}

# create PACKAGE... installs from conda-forge.
create() {
	need micromamba https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
	micromamba create --yes --quiet --prefix "$dir" --override-channels --channel conda-forge "$@"
}

# conda FOLDER PACKAGE... installs a program that needs nothing else, and again if the list has changed.
conda() {
	folder=$1
	shift
	begin "$folder" "$*" || return 0
	create "$@"
	echo "$*" >"$dir/.complete"
}

# component NAME [VERSION] builds a Go program and copies the manifests that go
# with it. Without a version it builds the one that tools/NAME/go.mod pins.
component() {
	# Without inlining and debug data the compiler needs far less time. KubeRay
	# keeps the default flags, with which it shares raysim's own build cache.
	gcflags='all=-l -dwarf=false'
	case $1 in
	kuberay) module=github.com/ray-project/kuberay/ray-operator command=$module crds=config/crd/bases gcflags= ;;
	kueue) module=sigs.k8s.io/kueue command=$module/cmd/kueue crds=config/components/crd/bases ;;
	coscheduling) module=sigs.k8s.io/scheduler-plugins command=tool crds=config/crd/bases ;;
	volcano) module=volcano.sh/volcano command=tool crds=config/crd/volcano/bases ;;
	*) echo "$1 is not kuberay, kueue, coscheduling or volcano" >&2 && exit 2 ;;
	esac
	cd "$tools/$1"
	version=${2:-$(sed -n "s|.*$module v\([^ ]*\).*|\1|p" go.mod)}
	begin "$1-$version" || return 0
	need go https://go.dev/dl/
	GOBIN=$dir/bin go install -gcflags="$gcflags" -ldflags='-s -w' "$command${2:+@v$2}"
	go mod download "$module@v$version"
	source=$(go list -m -f '{{.Dir}}' "$module@v$version")
	mkdir "$dir/crds"
	cp "$source/$crds"/*.yaml "$dir/crds"
	if [ "$1" = kueue ]; then
		cp "$source/config/components/webhook/manifests.yaml" "$dir/webhooks.yaml"
	elif [ "$1" = volcano ]; then
		cp "$source/installer/volcano-development.yaml" "$dir/webhooks.yaml"
		cp "$source/installer/helm/chart/volcano/config/volcano-scheduler.conf" "$dir"
	fi
	touch "$dir/.complete"
}

# gateway copies the Gateway API's CRDs, of the release that KubeRay is built with.
gateway() {
	cd "$tools/kuberay"
	module=sigs.k8s.io/gateway-api
	begin "gateway-api-$(sed -n "s|.*$module v\([^ ]*\).*|\1|p" go.mod)" || return 0
	go mod download $module
	source=$(go list -m -f '{{.Dir}}' $module)/config/crd/standard
	mkdir -p "$dir/crds"
	cp "$source"/*_gateways.yaml "$source"/*_httproutes.yaml "$dir/crds"
	touch "$dir/.complete"
}

# provisioning copies the CRD of ProvisioningRequest, of the release that Kueue is built with.
provisioning() {
	cd "$tools/kueue"
	module=k8s.io/autoscaler/cluster-autoscaler/apis
	begin provisioning-api-1 || return 0
	crds "$module@$(sed -n "s|.*$module \([^ ]*\).*|\1|p" go.mod)" 'config/crd/*_provisioningrequests.yaml'
	touch "$dir/.complete"
}

scale_up() {
	cd "$tools/scaleup"
	begin "scale-up-$(sed -n 's|.*sigs.k8s.io/cluster-autoscaler .*-k8s.v||p' go.mod)" || return 0
	need go https://go.dev/dl/
	GOBIN=$dir/bin go install -gcflags='all=-l -dwarf=false' -ldflags='-s -w' .
	touch "$dir/.complete"
}

# crds MODULE@VERSION PATTERN copies files of a module that is not built.
crds() {
	need go https://go.dev/dl/
	go mod download "$1"
	mkdir -p "$dir/crds"
	cp "$(go list -m -f '{{.Dir}}' "$1")"/$2 "$dir/crds"
}

# tool NAME MODULE PACKAGE CRDS... builds what tools/NAME pins, and copies CRDs from that module.
tool() {
	cd "$tools/$1"
	module=$2 package=$3
	version=$(sed -n "s|.*$module v\([^ ]*\).*|\1|p" go.mod)
	begin "$1-$version" || return 0
	need go https://go.dev/dl/
	GOBIN=$dir/bin go install -gcflags="${GCFLAGS-all=-l -dwarf=false}" -ldflags="-s -w ${LDFLAGS:-}" "$package"
	shift 3
	for pattern; do
		crds "$module@v$version" "$pattern"
	done
}

# A build from the module does not know its version, and the API server serves by that. It shares the pinned release's etcd.
newer_kubernetes() {
	version=$(sed -n 's|.*k8s.io/kubernetes v\([^ ]*\).*|\1|p' "$tools/kubernetes/go.mod")
	LDFLAGS="-X k8s.io/component-base/version.gitVersion=v$version" tool kubernetes k8s.io/kubernetes tool
	ln -sf "../../kubernetes-$KUBERNETES/bin/etcd" "$dir/bin/etcd"
}

# Argo CD's client is the one binary of all its servers.
argo_cd() {
	begin "argo-cd-$ARGO_CD" || return 0
	create "argocd-cli=$ARGO_CD" redis-server
	crds "github.com/argoproj/argo-cd/v3@v$ARGO_CD" 'manifests/crds/app*-crd.yaml'
	touch "$dir/.complete"
}

flux() {
	cd "$tools/flux"
	version=$(sed -n 's|.*github.com/fluxcd/kustomize-controller v\([^ ]*\).*|\1|p' go.mod)
	begin "flux-$version" || return 0
	need go https://go.dev/dl/
	GOBIN=$dir/bin go install -gcflags='all=-l -dwarf=false' -ldflags='-s -w' tool
	for controller in kustomize source; do
		crds "github.com/fluxcd/$controller-controller@v$version" 'config/crd/bases/*.yaml'
	done
	touch "$dir/.complete"
}

mkdir -p "$home"
if [ "$*" = ray ]; then
	# conda-forge has no package for Serve, so these are its dependencies.
	conda "ray-$RAY" python=3.12 "ray-default=$RAY" fastapi uvicorn starlette watchfiles grpcio uvloop httptools \
		pandas pyarrow fsspec tensorboardx
elif [ "$*" = scale-up ]; then
	scale_up
elif [ "$*" = karpenter ]; then
	tool karpenter sigs.k8s.io/karpenter . 'pkg/apis/crds/karpenter.sh_*.yaml' 'kwok/apis/crds/*.yaml'
	touch "$dir/.complete"
elif [ "$*" = kai ]; then
	tool kai github.com/kai-scheduler/KAI-scheduler tool 'deployments/kai-scheduler/crds/scheduling.run.ai_*.yaml' 'deployments/kai-scheduler/crds/kai.scheduler_topologies.yaml'
	touch "$dir/.complete"
elif [ "$*" = kubernetes ]; then
	newer_kubernetes
	touch "$dir/.complete"
elif [ "$*" = argo-cd ]; then
	argo_cd
elif [ "$*" = flux ]; then
	flux
elif [ "$*" = kube-state-metrics ]; then
	tool kube-state-metrics k8s.io/kube-state-metrics/v2 tool
	touch "$dir/.complete"
elif [ "$*" = armada ]; then
	# A peer that is timed gets the compiler's usual flags.
	GCFLAGS= tool armada github.com/armadaproject/armada tool
	touch "$dir/.complete"
elif [ $# -gt 0 ]; then
	component "$@"
else
	conda "kubernetes-$KUBERNETES" "kubernetes-server=$KUBERNETES" "etcd=$ETCD"
	component kuberay
	gateway
	component coscheduling
	component kueue
	provisioning
fi
