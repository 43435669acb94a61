/* The calls of the driver API that have other parameters in CUDA 12 than in CUDA 13. */
#pragma once

#define cuCtxCreate cuCtxCreate_v2
#define cuMemAdvise cuMemAdvise_v1
#define cuMemPrefetchAsync cuMemPrefetchAsync_v1
#define cuGraphAddDependencies cuGraphAddDependencies_v1
#define cuGraphRemoveDependencies cuGraphRemoveDependencies_v1
#define cuGraphGetEdges cuGraphGetEdges_v1
#define cuGraphNodeGetDependencies cuGraphNodeGetDependencies_v1
#define cuGraphNodeGetDependentNodes cuGraphNodeGetDependentNodes_v1
#define cuGraphAddNode cuGraphAddNode_v1
#define cuStreamUpdateCaptureDependencies cuStreamUpdateCaptureDependencies_v1
#define cuStreamGetCaptureInfo cuStreamGetCaptureInfo_v2
